#pragma once

#include "jdk/Jvm.h"
#include "jdk/agents/Environment.h"
#include "jdk/jni/Entry.h"

namespace hunch::jdk {

/// Runs the body of a JVMTI function that needs the heap. Such a function throws nothing.
jvmtiError inVm(auto body) {
  if (jvm().agents.phase() != Agents::Phase::Live) return JVMTI_ERROR_WRONG_PHASE;
  const Thread* thread = Thread::current();
  if (!thread || !thread->platformData) return JVMTI_ERROR_UNATTACHED_THREAD;
  const jni::Entry vm(&javaThreadOf(*thread));
  const jvmtiError status = body(vm);
  const bool hasRunOut = runtime::hasExceptionOf(vm.thread, "java/lang/OutOfMemoryError");
  if (!vm.thread.takeException()) return status;
  return hasRunOut ? JVMTI_ERROR_OUT_OF_MEMORY : status == JVMTI_ERROR_NONE ? JVMTI_ERROR_INTERNAL : status;
}

/// Null unless the reference is to a class.
inline Class* classIn(jclass reference) {
  const Object* mirror = jni::objectOf(reference);
  return mirror && &classOf(mirror) == jvm().classClass ? &classOfMirror(mirror) : nullptr;
}

} // namespace hunch::jdk
