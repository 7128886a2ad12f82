#pragma once

#include "runtime/classes/Method.h"
#include "runtime/code/Dependency.h"
#include "runtime/code/Speculation.h"

#include "support/Error.h"
#include <functional>
#include <initializer_list>

namespace hunch::bytecode {
class ClassHierarchy;
struct VerifyError;
} // namespace hunch::bytecode

namespace hunch::runtime {

struct Unloading;

/// How the runtime reaches the tiers above it.
class Executor {
public:
  virtual ~Executor() = default;

  /// Meets a new class before any other thread can. It must not collect.
  virtual void prepareClass(Class& type) = 0;
  /// As bytecode::verifyClass, unless an earlier run's verdict holds.
  virtual Expected<void, bytecode::VerifyError> verify(const Class& type, bytecode::ClassHierarchy& hierarchy) = 0;
  /// Gives a new version its entry points and its frame size.
  virtual void prepareVersion(MethodVersion& version) = 0;

  /// The version's invocation counter has reached the value at which a report was asked for.
  virtual void reportInvocations(Thread& thread, MethodVersion& version) = 0;
  /// Likewise for its back edges, at the loop head `bci`. Returns code to continue the loop in, or null.
  virtual const CompiledCode* reportBackEdges(Thread& thread, MethodVersion& version, uint32_t bci) = 0;
  /// The version's baseline code has used up its exits at unlinked instructions, the last one at `bci`.
  virtual void reportUnlinkedExits(Thread& thread, MethodVersion& version, uint32_t bci) = 0;
  /// The meter of the draft that the thread is in has run out. Objects may move.
  virtual void reportDraft(Thread& thread, CompiledCode& draft) = 0;

  /// The promotion at `site` has met more values than its cache holds. `values` describes them.
  virtual void reportFullCache(CodePosition site, std::string_view label, std::string_view values) = 0;
  /// A candidate for a sample: the object has not fitted in the thread's buffer. It must not collect.
  virtual void reportAllocation(Thread& thread, const Class& type) = 0;

  /// Shows plugins a call that they observe. Returns whether any wants to see more from this site.
  virtual bool reportArguments(CodePosition site, Method& callee, Arguments arguments) = 0;

  /// Waits for the compilations under way, and lets no other start until `action` has returned. The caller is Running
  /// and holds no lock. Objects may move.
  virtual void whileNotCompiling(Thread& thread, const std::function<void()>& action) = 0;

  /// A collection that the program asked for. No compilation runs meanwhile, since one may hold an object or a class
  /// that the program has just let go of.
  void collectOnRequest(Thread& thread);

  /// Part of every full collection: drops the code whose constants have died, and all that leads to a dying class.
  virtual void forgetDead(const Unloading& unloading) = 0;

  /// The world is still stopped after a collection.
  virtual void collectionEnded() = 0;

  /// Throws away the code that relies on these, frames included. The caller is Running, and holds
  /// Engine::assumptionLock and no other lock. May stop the world.
  virtual void invalidate(Thread& thread, std::span<Assumption* const> assumptions, const Class* culprit) = 0;

  /// Likewise for the installed code of any tier that has this dependency. The caller is Running and holds no lock.
  /// `cause` says what is about to change, for reports.
  virtual void invalidateDependents(Thread& thread, Dependency dependency, std::string_view cause) = 0;

  /// These methods have just got a replacement. Sends their calls there, and throws away all code that was made from
  /// their bodies. The world is stopped, and nothing is being compiled.
  virtual void forwardCalls(std::span<Method* const> replaced) = 0;

  /// The method that is being compiled, or null; for crash reports.
  virtual const Method* compiling() const = 0;
};

/// Calls exactly `method`, with no dispatch and no class initialization. A long or a double is one argument. The
/// thread is Running with no exception pending. The arguments are in a frame before anything can collect.
Value call(Thread& thread, Method& method, std::span<const Value> arguments);
inline Value call(Thread& thread, Method& method, std::initializer_list<Value> arguments) {
  return call(thread, method, std::span(arguments.begin(), arguments.size()));
}

} // namespace hunch::runtime
