#pragma once

#include "runtime/classes/Class.h"
#include "runtime/threads/Thread.h"
#include <cstring>

// Allocation and copying, for all tiers and platforms. Each function may collect, and fails by returning null or false
// with an exception pending.
namespace hunch::runtime {

/// Initializes the class, and refuses one that cannot be instantiated.
Object* newInstance(Thread& thread, Class& type);
/// Whether there is nothing more to newInstance than taking memory from the thread's buffer.
inline bool allocatesInline(const Class& type) {
  return type.isInitialized() && !type.flags.isAbstract() && !type.isInterface() &&
         type.instanceSize < heap::kLargeObjectBytes;
}

/// The same for Unsafe.allocateInstance, which can be given any class.
inline bool allocatesRawInline(const Class& type) {
  return type.file && allocatesInline(type) && type.name != "java/lang/Class";
}

/// Has the object's finalizer run when it dies, if its class has one. Object's constructor does this (JLS 12.6.1), and
/// so does `clone`. Returns the object.
Object* registerIfFinalizable(Thread& thread, Object* object);

Array* newArray(Thread& thread, Class& arrayClass, int32_t length);
Array* newMultiArray(Thread& thread, Class& arrayClass, std::span<const int32_t> lengths);

/// Writes a field or an element of any type, with the barrier if it needs one. Never collects.
void storeValue(Object& holder, size_t offset, BasicType type, Value value);

/// A shallow copy. Whether the class may be cloned is the caller's to check.
Object* cloneObject(Thread& thread, Object* object);

/// As memmove, for the elements of an array of numbers: a racing reader sees each one whole.
inline void moveElements(void* to, const void* from, size_t bytes) {
  // memmove may copy two bytes one by one, or one of them twice. Anything longer moves in pieces of four or more.
  if (bytes == sizeof(uint16_t))
    std::memmove(to, from, sizeof(uint16_t)); // With a constant size, it is one load and one store.
  else
    std::memmove(to, from, bytes);
}

/// System.arraycopy, with all its checks. Collects only when it throws.
bool copyArray(Thread& thread, Object* source, int32_t sourceIndex, Object* target, int32_t targetIndex, int32_t count);

/// As copyArray, but returns false without throwing, and never collects. After a failure, copyArray may start again.
bool tryCopyArray(Thread& thread, Object* source, int32_t sourceIndex, Object* target, int32_t targetIndex,
                  int32_t count);

} // namespace hunch::runtime
