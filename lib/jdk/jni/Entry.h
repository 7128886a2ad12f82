#pragma once

#include "jdk/KnownFields.h"
#include "jdk/threads/JavaThreads.h"

#include <utility>

// Crossing between the VM and native code. A jobject is the address of a root with its jobjectRefType, less one, in the
// low bits; a jmethodID is a Method, and a jfieldID a Field.
namespace hunch::jdk::jni {

inline constexpr uintptr_t kTagMask = 3;

inline Root slotOf(jobject reference) {
  return Root(reinterpret_cast<Object**>(reinterpret_cast<uintptr_t>(reference) & ~kTagMask));
}
inline jobject referenceTo(Root slot, jobjectRefType type) {
  return reinterpret_cast<jobject>(reinterpret_cast<uintptr_t>(slot.address()) | (type - 1));
}

inline Object* objectOf(jobject reference) { return reference ? *slotOf(reference) : nullptr; }
inline Array* arrayOf(jarray reference) { return static_cast<Array*>(objectOf(reference)); }
inline Class& classNamedBy(jclass reference) { return classOfMirror(objectOf(reference)); }

template <class Reference = jobject>
Reference newLocal(JavaThread& thread, Object* object) {
  return object ? reinterpret_cast<Reference>(thread.locals.add(object).address()) : nullptr;
}

/// The body of a JNI function: Running, with no exception pending. One that it throws is kept for the native code.
class Entry {
public:
  explicit Entry(JNIEnv* env) : self(*static_cast<JavaThread*>(env)), thread(self.thread) { thread.enterRunning(); }
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry() {
    if (thread.hasException()) self.nativeException = thread.takeException();
    thread.enterStopped();
  }

  template <class Reference = jobject>
  Reference local(Object* object) const {
    return newLocal<Reference>(self, object);
  }
  jclass local(const Class* type) const { return type ? local<jclass>(type->mirror()) : nullptr; }

  /// Throws a NullPointerException for null.
  Object* require(jobject reference) const {
    Object* object = objectOf(reference);
    if (!object) runtime::throwNullPointer(thread);
    return object;
  }

  JavaThread& self;
  Thread& thread;
};

/// A call out to native code, with the local references that die when it is over.
class NativeFrame {
public:
  explicit NativeFrame(Thread& thread)
      : self_(javaThreadOf(thread)), mark_(self_.locals.mark()),
        outerException_(thread, std::exchange(self_.nativeException, nullptr)) {}
  NativeFrame(const NativeFrame&) = delete;
  NativeFrame& operator=(const NativeFrame&) = delete;
  ~NativeFrame() {
    self_.thread.pendingException = std::exchange(self_.nativeException, outerException_);
    self_.locals.release(mark_);
  }

  JNIEnv* env() const { return &self_; }
  jobject local(Object* object) const { return newLocal(self_, object); }
  bool hasException() const { return self_.nativeException != nullptr; }

  template <class Call>
  auto run(Call call) {
    const runtime::StoppedScope stopped(self_.thread);
    return call();
  }

private:
  JavaThread& self_;
  size_t mark_;
  Handle outerException_;
};

} // namespace hunch::jdk::jni
