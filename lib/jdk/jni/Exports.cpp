// The JVM_* and jio_* functions that the JDK's native libraries import. They bind them all as they load, so each must
// exist. Most are only ever called by natives that Natives replaces, and are listed in UnusedExports.def.

#include "jdk/Jvm.h"
#include "jdk/jni/Entry.h"
#include "jdk/jni/Functions.h"
#include "runtime/classes/Classes.h"
#include "runtime/faults/CrashReport.h"
#include "runtime/faults/FaultHandlers.h"
#include "support/HostHooks.h"
#include "support/Machine.h"

#include <array>
#include <cstdio>
#include <dlfcn.h>
#include <fmt/core.h>

namespace hunch::jdk::jni {
namespace {

JNIEnv* currentEnv() { return &javaThreadOf(*Thread::current()); }

void* refuse(std::string_view function) {
  const Entry vm(currentEnv());
  throwNew(vm.thread, kUnsupportedOperation, fmt::format("Hunch does not support {}", function));
  return nullptr;
}

template <class Clock, class Unit>
jlong readClock() {
  return std::chrono::duration_cast<Unit>(Clock::now().time_since_epoch()).count();
}

} // namespace

extern "C" {

#define HUNCH_UNUSED(name)                                                                                             \
  JNIEXPORT void* name() { return refuse(#name); }
#include "jdk/jni/UnusedExports.def"
#undef HUNCH_UNUSED

JNIEXPORT jlong JVM_NanoTime() { return readClock<std::chrono::steady_clock, std::chrono::nanoseconds>(); }
JNIEXPORT jlong JVM_CurrentTimeMillis() { return readClock<std::chrono::system_clock, std::chrono::milliseconds>(); }
JNIEXPORT jboolean JVM_IsUseContainerSupport() { return jvm().options.flags.UseContainerSupport; }
JNIEXPORT jboolean JVM_IsSupportedJNIVersion(jint version) { return isSupportedVersion(version); }
JNIEXPORT char* JVM_NativePath(char* path) { return path; }
JNIEXPORT jstring JVM_GetTemporaryDirectory(JNIEnv* env) { return env->NewStringUTF("/tmp"); }

JNIEXPORT jboolean JVM_IsStaticallyLinked() { return false; }

JNIEXPORT jboolean JVM_IsContainerized() {
  const ControlGroups groups;
  return jvm().options.flags.UseContainerSupport && (groups.memoryLimit() || groups.processorLimit());
}

JNIEXPORT void* JVM_LoadZipLibrary() { return dlopen((jvm().jdkHome + "/lib/libzip.so").c_str(), RTLD_LAZY); }

/// The warning is for those who have not said that they want such agents.
JNIEXPORT jboolean JVM_PrintWarningAtDynamicAgentLoad() {
  return std::ranges::count(jvm().options.arguments, "-XX:+EnableDynamicAgentLoading") == 0;
}

JNIEXPORT void JVM_EnsureMaterializedForStackWalk_func() {}

JNIEXPORT jint JVM_ActiveProcessorCount() { return jvm().options.flags.processorCount(); }

/// The launcher looks this one up by name.
JNIEXPORT jclass JVM_FindClassFromBootLoader(JNIEnv* env, const char* name) {
  const Entry vm(env);
  return vm.local(runtime::tryLoadClass(vm.thread, vm.thread.engine().bootLoader(), name));
}

JNIEXPORT void* JVM_LoadLibrary(const char* path, jboolean throwsOnFailure) {
  void* library = dlopen(path, RTLD_LAZY);
  if (library || !throwsOnFailure) return library;
  const std::string message = fmt::format("{}: {}", path, dlerror());
  const Entry vm(currentEnv());
  throwNew(vm.thread, "java/lang/UnsatisfiedLinkError", message);
  return nullptr;
}
JNIEXPORT void JVM_UnloadLibrary(void* library) { dlclose(library); }
JNIEXPORT void* JVM_FindLibraryEntry(void* library, const char* name) { return dlsym(library, name); }

/// A handler that has replaced the VM's calls this one by name, to give the VM its turn.
JNIEXPORT int JVM_handle_linux_signal(int signal, siginfo_t* info, ucontext_t* context, int abortsIfUnknown) {
  if (info && context && runtime::handleFault(signal, *info, *context)) return true;
  if (!abortsIfUnknown) return false;
  if (info && context) runtime::reportCrash(signal, *info, *context);
  runtime::dieOfSignal(signal);
}

JNIEXPORT void* JVM_RawMonitorCreate() { return new std::recursive_mutex; }
JNIEXPORT void JVM_RawMonitorDestroy(std::recursive_mutex* monitor) { delete monitor; }
JNIEXPORT void JVM_RawMonitorExit(std::recursive_mutex* monitor) { monitor->unlock(); }
JNIEXPORT jint JVM_RawMonitorEnter(std::recursive_mutex* monitor) {
  monitor->lock();
  return JNI_OK;
}

/// The management libraries insist on a table of functions, and ask it for its version. Natives has the rest.
JNIEXPORT const void* JVM_GetManagement(jint) {
  using Function = void* (*)();
  static constexpr auto kTable = [] {
    constexpr size_t kGetVersion = 2;
    std::array<Function, 64> table;
    table.fill([] { return refuse("this part of java.lang.management"); });
    table[kGetVersion] = [] { return reinterpret_cast<void*>(0x20030000); };
    return table;
  }();
  return kTable.data();
}

JNIEXPORT int jio_vsnprintf(char* buffer, size_t size, const char* format, va_list arguments) {
  if (static_cast<intptr_t>(size) <= 0) return -1;
  const int length = std::vsnprintf(buffer, size, format, arguments);
  return static_cast<size_t>(length) < size ? length : -1;
}

JNIEXPORT int jio_vfprintf(std::FILE* file, const char* format, va_list arguments) {
  return (hostHooks().vfprintf ? hostHooks().vfprintf : std::vfprintf)(file, format, arguments);
}

JNIEXPORT int jio_snprintf(char* buffer, size_t size, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = jio_vsnprintf(buffer, size, format, arguments);
  va_end(arguments);
  return length;
}

JNIEXPORT int jio_fprintf(std::FILE* file, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = jio_vfprintf(file, format, arguments);
  va_end(arguments);
  return length;
}

} // extern "C"

} // namespace hunch::jdk::jni
