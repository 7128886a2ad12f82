#pragma once

#include "jdk/KnownFields.h"
#include "jdk/versions/Release.h"
#include "runtime/Platform.h"

namespace hunch::codegen {
class Intrinsics;
}

namespace hunch::jdk {

class Natives;

/// What a bootstrap method is called with.
struct Bootstrap {
  const Class& caller;
  int32_t index; ///< Of the constant.
  const Handle& method;
  const Handle& name;
  const Handle& type;
  const Handle& arguments;
};

/// All that differs between the class libraries of the releases. Each subclass overrides what its release has changed
/// since the one before, and no code outside this folder asks which one is running.
class Library {
public:
  explicit Library(const Release& release) : release(release) {}
  virtual ~Library() = default;

  const Release& release;

  // Declarations, beside those that all releases share. A later one for the same name takes the place of an earlier.
  virtual void addFields(FieldTable& fields) const = 0;
  virtual void addNatives(Natives& natives) const = 0;
  virtual void addIntrinsics(codegen::Intrinsics& intrinsics) const = 0;

  /// Meets a new class of the boot loader. Never collects.
  virtual void prepareClass(Class& type) const {}
  /// Fills in what a new mirror has beside the common fields.
  virtual void prepareMirror(Object* mirror, const Class& type) const {}
  /// As the Platform methods of the same names.
  virtual std::string explainSealing(const Class& sealed, const Class& type) const { return {}; }
  virtual runtime::LinkageStyle linkageStyle() const { return {}; }

  /// What has a platform thread's priority, status and the like. Null until its constructor has made that.
  virtual Object* platformPartOf(Object* guest) const = 0;
  virtual Object* newThreadGroup(Thread& thread, const Handle& parent, const Handle& name) const = 0;
  /// Tells the group of a thread that the VM starts or attaches.
  virtual void addToGroup(Thread& thread, const Handle& group, const Handle& guest) const {}
  /// The stack or the heap has run out, so the thread's next `finally` block may fail too. Never collects.
  virtual void noteEmergency(Thread& thread) const {}

  /// The address of a symbol in the libraries of the method's loader, or 0.
  virtual int64_t findNative(Thread& thread, const Method& method, const Handle& symbol) const = 0;
  virtual Object* newDirectBuffer(Thread& thread, void* address, int64_t capacity) const = 0;
  /// Returns the MemberName of a static adapter, and leaves its last argument in the array `appendix`.
  virtual Object* linkCallSite(Thread& thread, const Bootstrap& bootstrap, const Handle& appendix) const = 0;
  virtual Object* linkDynamicConstant(Thread& thread, const Bootstrap& bootstrap) const = 0;
};

/// Null until the process has a VM.
inline const Library* theLibrary = nullptr;
inline const Library& library() { return *theLibrary; }

void selectLibrary(const Release& release);

} // namespace hunch::jdk
