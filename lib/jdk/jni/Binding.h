#pragma once

#include "jdk/Guest.h"

namespace hunch::jdk::jni {

/// Makes calls of a native method go to the JNI function at `address`, and returns what Method::native should be.
runtime::NativeFunction bind(Method& method, void* address);

/// Looks for the method's function in the libraries of its class's loader.
runtime::NativeFunction bindByName(Thread& thread, Method& method);

} // namespace hunch::jdk::jni
