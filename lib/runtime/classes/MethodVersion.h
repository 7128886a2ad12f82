#pragma once

#include "runtime/classes/MethodBody.h"

#include <atomic>
#include <cstdint>
#include <string>

namespace hunch::heap {
class MetadataArena;
}
namespace hunch::profile {
class MethodProfile;
}

namespace hunch::runtime {

class MetadataOwner;
struct CompiledCode;
struct GuestFunction;
struct Position;

/// One way of running a method: a profile, and the code that was made from it. Calls, frames and compilations all
/// belong to a version.
///
/// Every method has a main version, and some have others: see Role. The program never sees the difference.
///
/// It lives below 2 GiB and never moves. Generated code reads the leading fields.
class MethodVersion {
public:
  enum class Role : uint8_t {
    Main,
    ForCall,     ///< Of a method whose callers pass it different classes: see profile/Contexts.h.
    ForObject,   ///< Of a @Specialize method: see guests/Specializations.h.
    Cold,        ///< Of such a method too, for all the objects that have no version yet.
    ForPosition, ///< One turn of another version's dispatch loop: see profile/GuestPositions.h. It takes no calls.
  };

  explicit MethodVersion(Method& method) : method(&method) {}

  /// Takes arguments in registers: compiled code, or the adapter to the interpreter.
  std::atomic<const void*> compiledEntry = nullptr;
  /// Takes arguments in slots: the interpreter, or the adapter to compiled code.
  std::atomic<const void*> interpretedEntry = nullptr;
  /// Where a new interpreter frame starts.
  std::atomic<const Position*> interpreterStart = nullptr;
  /// Null until it has run.
  std::atomic<profile::MethodProfile*> profile = nullptr;

  Method* const method;
  /// Null for native, abstract and forwarding methods.
  const MethodBody* body = nullptr;

  /// The code that takes calls. It may be freed at any safepoint after it is replaced, as may the next.
  std::atomic<CompiledCode*> compiledCode = nullptr;
  /// The code of tier 1, 2 or 3 that the interpreter enters at loop heads.
  std::atomic<CompiledCode*> baselineCode = nullptr;

  /// Whose memory it is in. A version for a call is in its caller's.
  MetadataOwner* owner = nullptr;

  /// The call that it was made for. For a position, that is the call of `mergePoint`.
  MethodVersion* caller = nullptr;
  uint32_t callerBci = 0;

  uint32_t interpreterFrameBytes = 0;
  /// The size of the tier-4 code that takes calls, or 0.
  std::atomic<uint32_t> optimizedCodeBytes = 0;

  Role role = Role::Main;
  /// Whether it belongs to one guest function: it is for an object or a position, or for a call in such a version.
  bool isInGuest = false;
  /// Set if it is to be compiled as any method is, with no regard for its guest.
  std::atomic<bool> staysPlain = false;
  int32_t guestPc = 0;                     ///< Of a version for a position.
  const GuestFunction* function = nullptr; ///< Of a version for an object.

  bool isForCall() const { return role == Role::ForCall; }
  bool isForPosition() const { return role == Role::ForPosition; }
  /// The version that has the heat, the history and the calls: for a position, the one that it is a part of.
  MethodVersion& whole() const { return isForPosition() ? *caller : const_cast<MethodVersion&>(*this); }
  /// Whether its dispatch loop is profiled and compiled for each guest position.
  bool followsGuest() const;
  /// "pkg.Class::name", and then "[guest function]" if it is for one.
  std::string qualifiedName() const;
  /// It must have a body.
  const bytecode::Code& code() const { return body->code; }
  /// Where its profile and its cells are allocated.
  heap::MetadataArena& metadata() const;
  /// Whether its method is being unloaded, or one of the callers that it was made for. See Class::isDying.
  bool isDying() const;
};

} // namespace hunch::runtime
