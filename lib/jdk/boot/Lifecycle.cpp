#include "jdk/boot/Lifecycle.h"

#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/boot/Installation.h"
#include "jdk/boot/Signals.h"
#include "jdk/intrinsics/Intrinsics.h"
#include "jdk/tools/AttachListener.h"
#include "jdk/tools/Commands.h"
#include "jdk/tools/Counters.h"
#include "runtime/classes/Classes.h"
#include "runtime/faults/FaultHandlers.h"
#include "runtime/threads/Threads.h"
#include "support/EventLog.h"
#include "support/HostHooks.h"
#include "support/Log.h"
#include "support/Prefault.h"
#include "support/Statistics.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace hunch::jdk {
namespace {

std::string pathOfLibjvm() {
  Dl_info info;
  char path[PATH_MAX];
  return dladdr(&theJvm, &info) && realpath(info.dli_fname, path) ? path : "";
}

std::string_view describeMode(ExecutionMode mode) {
  if (mode == ExecutionMode::Mixed) return "mixed mode";
  return mode == ExecutionMode::Interpret ? "interpreted mode" : "compiled mode";
}

void addVmProperties(Options& options, const std::string& jdk, const heap::ReferenceFormat& references) {
  // With no home of Hunch's own, all still works, but a forked JVM is the JDK's.
  const Expected<std::string> home = ensureJavaHome(jdk, pathOfLibjvm());
  const char* libraryPath = std::getenv("LD_LIBRARY_PATH");
  options.properties.insert({
      {"java.home", home ? *home : jdk},
      {"java.class.path", ""},
      {"java.library.path", (libraryPath ? libraryPath + std::string(":") : "") +
                                "/usr/java/packages/lib:/usr/lib/x86_64-linux-gnu/jni:/lib/x86_64-linux-gnu:"
                                "/usr/lib/x86_64-linux-gnu:/usr/lib/jni:/lib:/usr/lib"},
  });
  if (options.flags.AutoBoxCacheMax != Flags().AutoBoxCacheMax)
    options.properties["java.lang.Integer.IntegerCache.high"] = std::to_string(options.flags.AutoBoxCacheMax);
  // The command line can give those other values, but not these.
  const std::pair<std::string, std::string> fixed[] = {
      {"java.vm.specification.name", "Java Virtual Machine Specification"},
      {"java.vm.specification.vendor", "Oracle Corporation"},
      {"java.vm.specification.version", std::to_string(library().release.number)},
      {"java.vm.name", "Hunch 64-Bit VM for OpenJDK"},
      {"java.vm.vendor", "Hunch"},
      {"java.vm.version", versionOfJdk(jdk) + "+0-hunch-" HUNCH_VERSION},
      {"java.vm.info", std::string(describeMode(options.flags.mode))},
      {"jdk.debug", "release"},
  };
  for (const auto& [key, value] : fixed) options.properties[key] = value;
  std::string& bootLibraries = options.properties["sun.boot.library.path"];
  bootLibraries = jdk + "/lib" + (bootLibraries.empty() ? "" : ":") + bootLibraries;
  if (references.isCompressed)
    options.properties["java.vm.compressedOopsMode"] = references.base == 0 ? "Zero based" : "Non-zero based";
  if (options.flags.MaxDirectMemorySize != 0)
    options.properties["sun.nio.MaxDirectMemorySize"] = std::to_string(options.flags.MaxDirectMemorySize);
  if (options.flags.mode != ExecutionMode::Interpret)
    options.properties["sun.management.compiler"] = "Hunch LLVM Compiler";
}

void openUsersBootPaths(const std::string& jdk) {
  for (const auto& [key, value] : jvm().options.properties) {
    if (key == "jdk.boot.class.path.append") jvm().bootPath.append(value, jdk);
    // The library refuses a malformed patch, and applies those of the other loaders' modules.
    if (const size_t equals = value.find('='); key.starts_with("jdk.module.patch.") && equals != std::string::npos)
      jvm().patches[value.substr(0, equals)].append(value.substr(equals + 1), jdk);
  }
}

/// Loads the classes that the VM instantiates by itself. No guest code can run before that.
bool loadCoreClasses(Thread& thread) {
  const auto load = [&](std::string_view name) {
    return runtime::loadClass(thread, thread.engine().bootLoader(), name);
  };
  return thread.engine().loadRootClasses(thread) && load("java/lang/Class") &&
         (jvm().stringClass = load("java/lang/String")) && (jvm().cloneableClass = load("java/lang/Cloneable")) &&
         load("java/lang/StackOverflowError") && load("java/lang/OutOfMemoryError");
}

void describeMachineToUnsafe(Thread& thread) {
  const Class* constants = bootClass(thread, "jdk/internal/misc/UnsafeConstants");
  if (!constants) return;
  staticField<int32_t>(*constants, "ADDRESS_SIZE0") = sizeof(void*);
  staticField<int32_t>(*constants, "PAGE_SIZE") = getpagesize();
  staticField<bool>(*constants, "UNALIGNED_ACCESS") = true;
}

void finishReports() {
  jvm().tiers.stopCompiling();
  jvm().engine->heap().logExit();
  if (jvm().options.flags.StatsFile.empty()) return;
  jvm().engine->heap().settleStatistics();
  jvm().engine->statistics().write();
}

[[noreturn]] void abortStart() {
  finishReports();
  if (const auto hook = hostHooks().abort) hook();
  std::exit(1);
}

void bootLibrary(Thread& thread) {
  constexpr std::string_view kSystem = "java/lang/System";
  constexpr std::string_view kGroup = "java/lang/ThreadGroup";
  describeMachineToUnsafe(thread);
  for (const std::string_view name : {"java/lang/String", "java/lang/System", "java/lang/Class"})
    bootClass(thread, name);

  const Handle name(thread, newString(thread, "main"));
  const Handle systemGroup(thread, construct(thread, kGroup, "()V"));
  const Handle mainGroup(thread, library().newThreadGroup(thread, systemGroup, name));
  jvm().mainThreadGroup = thread.engine().strongRoots().add(mainGroup);
  jvm().threads.createGuest(thread, mainGroup, name, false);

  // The library counts on the VM to initialize these, in this order. Finalizer may start two threads.
  for (const std::string_view each : {"java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer"})
    bootClass(thread, each);
  callStatic(thread, kSystem, "initPhase1", "()V");
  for (const std::string_view each :
       {"java/lang/OutOfMemoryError", "java/lang/StackOverflowError", "java/lang/invoke/MethodHandle",
        "java/lang/invoke/MemberName", "java/lang/invoke/MethodHandleNatives"})
    bootClass(thread, each);
  startSignalDispatcher(thread);
  // The module system reports its own failure.
  if (callStatic(thread, kSystem, "initPhase2", "(ZZ)I", {0, 0}).asInt() != 0) abortStart();
  callStatic(thread, kSystem, "initPhase3", "()V");
}

/// Whatever lets the outside in, once the library has booted.
void startTools(Thread& thread) {
  const Options& options = jvm().options;
  publishCounters();
  prepareForAttaching(thread);
  // An agent's start may be as long as a program.
  if (!options.agents.empty()) startProgram();
  jvm().agents.announceStart(thread);
  if (!options.startsManagementServer) return;
  callManagementAgent(thread, "startAgent");
}

void raiseFileLimit() {
  rlimit limit = {};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

Expected<std::string> selectJdk(const Options& options) {
  Expected<std::string> jdk = findJdk();
  if (!jdk) return jdk;
  const Release& release = *findRelease(versionOfJdk(*jdk));
  for (const std::string& option : options.arguments)
    if (!release.hasOption(option) && !options.flags.IgnoreUnrecognizedVMOptions)
      return Error{fmt::format("Unrecognized option on Java {}: {}", release.number, option)};
  selectLibrary(release);
  return jdk;
}

/// Stops guest code for good, so that exit handlers can free what native methods use.
void stopForGood(Thread& thread) {
  jvm().agents.announceEnd(thread);
  finishReports();
  // Writing a cache takes a while, and the program's own handlers can no longer run.
  if (jvm().options.isFromLauncher() && !jvm().options.flags.AOTCacheOutput.empty())
    for (const int number : {SIGINT, SIGTERM})
      if (std::signal(number, SIG_DFL) == SIG_IGN) std::signal(number, SIG_IGN);
  jvm().readAhead.stop();
  jvm().tiers.writeCache(jvm().readAhead.list());
  // A compiler thread must not be at work when a host unloads this library, or `exit` destroys a plugin's statics.
  if (!jvm().options.isFromLauncher() || !jvm().options.flags.Plugin.empty()) {
    const runtime::StoppedScope stopped(thread);
    while (jvm().tiers.compiling()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  jvm().engine->threads().stopAll(thread);
  jvm().acceptsNativeCalls = false;
}

} // namespace

Expected<Thread*> createVm(Options options) {
  // Booting fills about this much with parsed classes, unless another thread reads them ahead.
  constexpr size_t kBootMallocBytes = 7 * kMiB;
  const std::span<char> arena = growMallocArena(kBootMallocBytes);
  const bool readsAhead = !options.flags.AOTCache.empty() && options.flags.processorCount() > 1;
  if (!readsAhead) prefault(arena);

  const Expected<std::string> jdk = selectJdk(options);
  if (!jdk) return jdk.error();
  const Expected<BootImage> image = BootImage::open(*jdk);
  if (!image) return image.error();
  void* libjava = dlopen((*jdk + "/lib/libjava.so").c_str(), RTLD_LAZY);
  if (!libjava) return Error{dlerror()};
  auto engine = runtime::Engine::create(options.flags);
  if (!engine) return engine.error();

  addVmProperties(options, *jdk, (*engine)->heap().references());
  theJvm = new Jvm(std::move(options), std::move(*engine));
  if (auto ready = jvm().tiers.configure(image->description()); !ready) return ready.error();
  if (jvm().options.keepsEvents) jvm().engine->events().keepEvents();
  jvm().image = *image;
  if (readsAhead) jvm().readAhead.start(jvm().image, [] { return jvm().tiers.readPlatformNotes(); });
  openUsersBootPaths(*jdk);
  jvm().libjava = libjava;
  jvm().jdkHome = *jdk;
  if (jvm().options.flags.MaxFDLimit) raiseFileLimit();
  for (const AgentOption& agent : jvm().options.agents)
    if (auto loaded = jvm().agents.loadAtStart(agent); !loaded) return loaded.error();
  runtime::installFaultHandlers();
  unblockVmSignals();
  Thread& thread = jvm().engine->threads().attach();
  // Another host's thread stays on its own stack, which the host may have told its libraries about.
  if (jvm().options.isFromLauncher()) runtime::Threads::widenStack(thread);
  jvm().threads.adopt(thread);
  if (loadCoreClasses(thread)) bootLibrary(thread);
  if (!thread.hasException()) startTools(thread);
  if (thread.hasException())
    return Error{"the class library failed to start: " + describeThrowable(thread.takeException())};
  // The launcher has work of its own to do before it looks for `main`.
  if (!jvm().options.isFromLauncher()) startProgram();
  return &thread;
}

void refuseLibrary(std::string_view problem) {
  error(fmt::format("the class library is not that of OpenJDK {}: {}", library().release.number, problem));
  abortStart();
}

void startProgram() {
  if (jvm().hasStartedProgram.exchange(true)) return;
  addIntrinsics(jvm().tiers.intrinsics(), jvm().engine->flags());
  jvm().tiers.startCompiling();
  jvm().engine->heap().startStress();
}

void destroyVm(Thread& thread) {
  jvm().threads.awaitOthers(thread);
  callStatic(thread, "java/lang/Shutdown", "shutdown", "()V");
  thread.takeException();
  stopForGood(thread);
}

void halt(Thread& thread, int status) {
  stopForGood(thread);
  if (jvm().options.exitHook) jvm().options.exitHook(status);
  std::exit(status);
}

void haltAtOnce(int status) {
  // Several threads may run out of memory together, and only one may call `exit`.
  static std::atomic_flag isExiting;
  if (isExiting.test_and_set())
    while (true) pause();
  finishReports();
  jvm().acceptsNativeCalls = false;
  std::exit(status);
}

} // namespace hunch::jdk
