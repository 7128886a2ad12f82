#pragma once

#include "heap/Heap.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/threads/Thread.h"

// The vocabulary of this layer.
//
// A function here that takes a Thread may collect and run guest code, and fails by leaving an exception pending. Those
// that create or call something do nothing if one is pending already, so a run of them needs one check at its end.
namespace hunch::jdk {

using runtime::Array;
using runtime::BasicType;
using runtime::Class;
using runtime::ClassLoader;
using runtime::classOf;
using runtime::Field;
using runtime::Handle;
using runtime::Method;
using runtime::Object;
using runtime::Root;
using runtime::Thread;
using runtime::throwNew;
using runtime::Value;

inline constexpr std::string_view kIllegalArgument = "java/lang/IllegalArgumentException";
inline constexpr std::string_view kIllegalState = "java/lang/IllegalStateException";
inline constexpr std::string_view kInternalError = "java/lang/InternalError";
inline constexpr std::string_view kIncompatibleClassChange = "java/lang/IncompatibleClassChangeError";
inline constexpr std::string_view kIndexOutOfBounds = "java/lang/ArrayIndexOutOfBoundsException";
inline constexpr std::string_view kUnsupportedOperation = "java/lang/UnsupportedOperationException";
inline constexpr std::string_view kHandleNatives = "java/lang/invoke/MethodHandleNatives";

inline void storeReference(Object* holder, size_t offset, Object* value) {
  classOf(holder).engine->heap().storeReference(holder, offset, value);
}

inline void storeElement(Array* array, int32_t index, Object* value) {
  classOf(array).engine->heap().storeReference(array->slotOf(index), value);
}

/// Ends the process with a message, for a class library that is damaged or has been patched beyond recognition.
[[noreturn]] void refuseLibrary(std::string_view problem);

/// A field that the library is known to declare.
Field& requireField(const Class& holder, std::string_view name);

/// A static field that the library is known to declare.
template <class T>
T& staticField(const Class& holder, std::string_view name) {
  return *static_cast<T*>(requireField(holder, name).staticAddress());
}

} // namespace hunch::jdk
