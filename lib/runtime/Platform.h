#pragma once

#include "runtime/frames/StackTrace.h"
#include "runtime/linking/Resolution.h"
#include "runtime/threads/GuestThread.h"

#include <span>
#include <vector>

namespace hunch::heap {
class RootVisitor;
}

namespace hunch::runtime {

struct InjectedField {
  std::string_view name;
  std::string_view descriptor;
};

/// The field to inject into the classes of mirrors and of loader objects: see MetadataOwner::tieTo.
inline constexpr InjectedField kOwnerField = {"vmOwner", "J"};

/// Where the linkage errors of HotSpot's versions differ.
struct LinkageStyle {
  /// A NoSuchFieldError has the class and the type, beside the name.
  bool describesField = false;
  /// An interface call says why no default method was selected. Otherwise the method counts as missing.
  bool explainsSelection = false;
};

/// All that the engine needs from a class library. A function that takes a Thread may collect and run guest code, and
/// fails by returning null or false with an exception pending, unless it says otherwise.
class Platform {
public:
  virtual ~Platform() = default;

  /// Has `loader` supply a class that is not an array. The boot loader answers a name that it lacks with null and no
  /// exception.
  virtual Class* findClass(Thread& thread, ClassLoader& loader, std::string_view name) = 0;

  /// Instance fields to add to a class that is being laid out.
  virtual std::span<const InjectedField> injectedFields(const ClassLoader& loader, std::string_view className) {
    return {};
  }

  /// Finishes a new class, array class or primitive type before anything can find it: stores its mirror in
  /// `*type.mirrorRoot`, and sets the hints on it and its members. A reference strength is inherited, and the runtime
  /// takes the referent out of the strong fields afterwards. Mirrors wanted before their own class exists may be
  /// filled in later, as long as no guest code has run.
  virtual bool prepareClass(Thread& thread, Class& type) = 0;

  virtual NativeFunction bindNative(Thread& thread, Method& method) = 0;

  /// Both take modified UTF-8.
  virtual Object* newString(Thread& thread, std::string_view text) = 0;
  virtual Object* internString(Thread& thread, std::string_view text) = 0;

  /// A string's characters, in standard UTF-8. Never collects.
  virtual std::string textOf(const Object* string) const = 0;
  /// Where a throwable was made. Never collects.
  virtual std::vector<StackTraceEntry> traceOf(const Object* throwable) const = 0;

  /// Builds an instance of a throwable class with no guest code and no collection, for errors that report a lack of
  /// stack or heap. Cannot fail.
  virtual Object* newEmergencyThrowable(Thread& thread, std::string_view className, std::string_view message,
                                        std::span<const StackTraceEntry> trace) = 0;

  /// Links the `invokedynamic` at `bci`, or the call there of a signature-polymorphic method.
  virtual bool linkDynamicCall(Thread& thread, Method& caller, uint32_t bci, ResolvedCall& result);
  /// Code of `from` is about to be linked to `target`, by name. Runs no guest code, but objects may move.
  virtual void beforeLinking(Thread& thread, const Class& from, const Method& target) {}
  /// Resolves a MethodType, MethodHandle or Dynamic constant.
  virtual bool resolveDynamicConstant(Thread& thread, Revision& from, uint32_t index, Value& result);

  /// Empty if `from` may use the public class `target`, and otherwise the reason why not. Runs no guest code.
  virtual std::string checkModuleAccess(const Class& from, const Class& target) { return {}; }
  /// Runs no guest code. This and checkModuleAccess may be asked about a class that prepareClass has not seen yet.
  virtual bool isSameModule(const Class& first, const Class& second) { return first.loader == second.loader; }
  /// Why `type` may not extend `sealed`. Empty for the usual message.
  virtual std::string explainSealing(const Class& sealed, const Class& type) { return {}; }
  virtual LinkageStyle linkageStyle() { return {}; }
  /// A last say on each class that `from` resolves by name.
  virtual bool checkPackageAccess(Thread& thread, const Class& from, const Class& target) { return true; }
  /// Whether that may run guest code at present.
  virtual bool checksPackageAccess() { return false; }
  /// Whether the class is exempt from verification and access checks.
  virtual bool isPrivileged(const Class& type) { return false; }
  /// The part of an error message that says where classes live, as in "A and B are in unnamed module of loader 'app'".
  virtual std::string describeOrigins(const Class& first, const Class& second) { return {}; }

  /// The same for one class, with its loader's parent: "A is in unnamed module of loader 'x', parent loader 'app'".
  virtual std::string describeOriginWithParent(const Class& type) { return {}; }
  /// A loader as error messages name it: "'app'", "'bootstrap'" or "pkg.Loader @1b6d3586". Runs no guest code.
  virtual std::string describeLoader(const ClassLoader& loader);

  /// Called before a class's initializer runs, after its constant statics are set. Runs no guest code.
  virtual void beforeInitialization(Thread& thread, Class& type) {}

  /// What later NoClassDefFoundErrors give as their cause, for a class whose initializer threw `thrown`. May be null.
  virtual Object* summarizeInitializationFailure(Thread& thread, Object* thrown) { return nullptr; }

  /// Has an exception that a class will remember, and its causes, keep none of the classes in their traces alive. It
  /// leaves no exception pending.
  virtual void detachTraces(Thread& thread, Object* throwable) {}

  virtual void registerFinalizer(Thread& thread, Object* object) {}
  /// Whether the thread has been interrupted; clears that. Runs no guest code.
  virtual bool consumeInterrupt(Thread& thread) { return false; }
  /// Likewise, but leaves it set.
  virtual bool isInterrupted(Thread& thread) { return false; }
  /// The thread's status has changed. The caller, which may be another thread, is Running. Neither collects nor runs
  /// guest code.
  virtual void threadStatusChanged(Thread& thread) {}

  // For the scheduler of virtual threads that unmount at monitors: see coroutines/Continuations.h. Under the same
  // terms.
  /// The mounted one is about to unmount: Blocked for a lock, or Waiting or TimedWaiting for a notification.
  virtual void suspendVirtualThread(Object* guest, ThreadStatus status, int64_t millis) {}
  /// One that was waiting now needs the lock.
  virtual void notifyVirtualThread(Object* guest) {}
  /// Has one run that needs a lock.
  virtual void unblockVirtualThread(Object* guest) {}

  /// As in heap::World; the roots are those that the platform keeps itself.
  virtual void visitStrongRoots(heap::RootVisitor& visitor) {}
  virtual void visitWeakRoots(heap::RootVisitor& visitor) {}
  virtual void enqueueReferences(std::span<Object* const> references) {}
  virtual bool isSoftReferenceStale(const Object* reference, size_t freeBytes) { return false; }
  virtual void collectionEnded() {}

  /// Drops whatever leads to a class or a loader that is dying. The world is stopped, and nothing may be allocated.
  virtual void forgetDyingClasses() {}
};

} // namespace hunch::runtime
