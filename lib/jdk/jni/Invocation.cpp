// The invocation API, through which the launcher and other programs create the VM and attach threads.

#include "jdk/jni/Invocation.h"

#include "jdk/Jvm.h"
#include "jdk/boot/Signals.h"
#include "jdk/jni/Entry.h"
#include "jdk/jni/Functions.h"
#include "runtime/faults/CrashReport.h"
#include "runtime/threads/Threads.h"
#include "support/HostHooks.h"
#include "support/Log.h"

namespace hunch::jdk::jni {
namespace {

/// What the thread blocked before it attached.
thread_local std::optional<sigset_t> hostsSignalMask;

void saveSignalMask() { pthread_sigmask(SIG_BLOCK, nullptr, &hostsSignalMask.emplace()); }

bool isAlive() { return theJvm && jvm().acceptsNativeCalls; }

JavaThread* currentJavaThread() {
  const Thread* thread = isAlive() ? Thread::current() : nullptr;
  return thread ? static_cast<JavaThread*>(thread->platformData) : nullptr;
}

void detachRunning(Thread& thread) {
  jvm().threads.retire(thread);
  jvm().engine->threads().detach(thread);
  if (const auto mask = std::exchange(hostsSignalMask, std::nullopt)) pthread_sigmask(SIG_SETMASK, &*mask, nullptr);
}

template <bool isDaemon>
jint attach(JavaVM*, void** env, void* rawArguments) {
  if (!isAlive()) return JNI_ERR;
  if (!currentJavaThread()) {
    const auto* arguments = static_cast<const JavaVMAttachArgs*>(rawArguments);
    if (arguments && !isSupportedVersion(arguments->version)) arguments = nullptr;
    saveSignalMask();
    unblockVmSignals();
    Thread& thread = jvm().engine->threads().attach(SIZE_MAX); // As on HotSpot, all of its stack.
    jvm().threads.adopt(thread);
    {
      const Handle group(thread, arguments && arguments->group ? objectOf(arguments->group) : *jvm().mainThreadGroup);
      const Handle name(thread, arguments && arguments->name ? newString(thread, arguments->name) : nullptr);
      jvm().threads.createGuest(thread, group, name, isDaemon);
      const Handle guest(thread, thread.guest->object);
      library().addToGroup(thread, group, guest);
    }
    if (thread.takeException()) {
      detachRunning(thread);
      return JNI_ERR;
    }
    thread.enterStopped();
  }
  *env = static_cast<JNIEnv*>(currentJavaThread());
  return JNI_OK;
}

jint detach(JavaVM*) {
  JavaThread* self = currentJavaThread();
  if (!self) return JNI_OK;
  Thread& thread = self->thread;
  if (thread.anchor.fp) return JNI_ERR;
  thread.enterRunning();
  thread.pendingException = self->nativeException;
  detachRunning(thread);
  return JNI_OK;
}

jint destroy(JavaVM* vm) {
  void* env = nullptr;
  JavaVMAttachArgs arguments{JNI_VERSION_10, const_cast<char*>("DestroyJavaVM"), nullptr};
  if (attach<false>(vm, &env, &arguments) != JNI_OK) return JNI_ERR;
  Thread& thread = currentJavaThread()->thread;
  thread.enterRunning();
  endVm(thread);
  return JNI_OK;
}

jint getEnv(JavaVM*, void** env, jint version) {
  *env = nullptr;
  if (theJvm && Agents::isInterfaceVersion(version)) return jvm().agents.createEnvironment(env, version);
  if (!currentJavaThread()) return JNI_EDETACHED;
  if (!isSupportedVersion(version)) return JNI_EVERSION;
  *env = static_cast<JNIEnv*>(currentJavaThread());
  return JNI_OK;
}

jint create(JavaVM** vm, void** env, const JavaVMInitArgs& arguments) {
  if (!isSupportedVersion(arguments.version) || arguments.version == JNI_VERSION_1_1) return JNI_EVERSION;
  if (theJvm) return JNI_EEXIST;
  runtime::installCrashReport();
  std::vector<std::string> words;
  void* exitHook = nullptr;
  for (const JavaVMOption& option : std::span(arguments.options, arguments.nOptions)) {
    const std::string_view word = option.optionString;
    if (word == "exit")
      exitHook = option.extraInfo;
    else if (word == "abort")
      hostHooks().abort = reinterpret_cast<void (*)()>(option.extraInfo);
    else if (word == "vfprintf")
      hostHooks().vfprintf = reinterpret_cast<decltype(HostHooks::vfprintf)>(option.extraInfo);
    else
      words.emplace_back(word);
  }
  Expected<Options> options = parseOptions(words, arguments.ignoreUnrecognized);
  if (options) options->exitHook = reinterpret_cast<void (*)(int)>(exitHook);
  saveSignalMask();
  const Expected<Thread*> thread = options ? startVm(std::move(*options)) : options.error();
  if (!thread) {
    error(thread.error().message);
    return options ? JNI_ERR : JNI_EINVAL;
  }
  (*thread)->enterStopped();
  *vm = &invocationInterface();
  return getEnv(*vm, env, arguments.version);
}

} // namespace

Expected<Thread*> startVm(Options options) {
  static std::atomic<bool> isStarting = false;
  if (theJvm || isStarting.exchange(true)) return Error{"The JDK's libraries can start only once in a process"};
  Expected<Thread*> thread = createVm(std::move(options));
  if (!thread && theJvm) jvm().acceptsNativeCalls = false;
  isStarting = theJvm != nullptr;
  return thread;
}

void endVm(Thread& thread) { destroyVm(thread); }

JavaVM& invocationInterface() {
  static constexpr JNIInvokeInterface_ kFunctions = {.DestroyJavaVM = destroy,
                                                     .AttachCurrentThread = attach<false>,
                                                     .DetachCurrentThread = detach,
                                                     .GetEnv = getEnv,
                                                     .AttachCurrentThreadAsDaemon = attach<true>};
  static JavaVM vm{&kFunctions};
  return vm;
}

bool isSupportedVersion(jint version) {
  for (const jint known : {JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6, JNI_VERSION_1_8,
                           JNI_VERSION_9, JNI_VERSION_10})
    if (version == known) return true;
  constexpr jint kLater[] = {0x00130000, 0x00140000, 0x00150000, 0x00180000}; // Those of 19, 20, 21 and 24.
  return std::ranges::count(kLater, version) != 0 && (!theLibrary || version <= library().release.jniVersion);
}

extern "C" {

JNIEXPORT jint JNI_CreateJavaVM(JavaVM** vm, void** env, void* arguments) {
  return create(vm, env, *static_cast<const JavaVMInitArgs*>(arguments));
}

JNIEXPORT jint JNI_GetCreatedJavaVMs(JavaVM** vms, jsize capacity, jsize* count) {
  if (count) *count = isAlive() ? 1 : 0;
  if (isAlive() && capacity > 0) vms[0] = &invocationInterface();
  return JNI_OK;
}

JNIEXPORT jint JNI_GetDefaultJavaVMInitArgs(void* rawArguments) {
  // The launcher asks with the arguments of JNI 1.1, to learn how large to make the stack of the main thread.
  struct OldArguments {
    jint version;
    char** properties;
    jint checkSource;
    jint nativeStackSize;
    jint javaStackSize;
  };
  constexpr jint kMainStackBytes = 64 * kMiB; // Only address space, and room for a -XX:ThreadStackSize still to come.
  auto* arguments = static_cast<OldArguments*>(rawArguments);
  if (arguments->version != JNI_VERSION_1_1) return isSupportedVersion(arguments->version) ? JNI_OK : JNI_ERR;
  arguments->version = JNI_VERSION_1_2;
  arguments->javaStackSize = kMainStackBytes;
  return JNI_ERR;
}

} // extern "C"

} // namespace hunch::jdk::jni
