#include "jdk/boot/Signals.h"

#include "jdk/Jvm.h"
#include "jdk/threads/ThreadDump.h"
#include "jdk/tools/AttachListener.h"
#include "jdk/tools/Histogram.h"
#include "runtime/faults/FaultHandlers.h"
#include "support/Log.h"

#include <semaphore.h>

#include <csignal>
#include <cstring>

namespace hunch::jdk {
namespace {

// The codes by which jdk.internal.misc.Signal names a handler. Any other is the address of a function.
constexpr int64_t kRefused = -1;
constexpr int64_t kDispatchToGuest = 2;

/// All that a signal handler touches.
struct Mailbox {
  Mailbox() { sem_init(&arrivals, 0, 0); }

  sem_t arrivals;
  std::atomic<int> pending[NSIG] = {};
} mailbox;

void post(int signal) {
  ++mailbox.pending[signal];
  sem_post(&mailbox.arrivals);
}

int awaitSignal(Thread& thread) {
  const runtime::StoppedScope stopped(thread);
  while (true) {
    for (int signal = 1; signal < NSIG; ++signal) {
      if (mailbox.pending[signal] == 0) continue;
      --mailbox.pending[signal];
      return signal;
    }
    sem_wait(&mailbox.arrivals);
  }
}

void unblock(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  pthread_sigmask(SIG_UNBLOCK, &set, nullptr);
}

/// A tool that wants to attach sends this signal too.
void answerQuit(Thread& thread) {
  if (startListenerIfAsked(thread)) return;
  printLine(dumpThreads(thread, jvm().options.flags.PrintConcurrentLocks));
  if (jvm().options.flags.PrintClassHistogram) printText(describeHeapByClass(thread, true));
}

void dispatchSignals(Thread& thread) {
  unblock({SIGQUIT});
  while (true) {
    if (const int signal = awaitSignal(thread); signal == SIGQUIT)
      answerQuit(thread);
    else
      callStatic(thread, "jdk/internal/misc/Signal", "dispatch", "(I)V", {signal});
    thread.takeException();
  }
}

/// Returns the previous handler, or SIG_ERR.
sighandler_t install(int signal, sighandler_t handler) {
  struct sigaction action = {};
  struct sigaction previous = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  return sigaction(signal, &action, &previous) == 0 ? previous.sa_handler : SIG_ERR;
}

sighandler_t handlerOf(int signal) {
  struct sigaction action = {};
  return sigaction(signal, nullptr, &action) == 0 ? action.sa_handler : SIG_ERR;
}

int32_t findSignal(Thread&, const std::string& name) {
  for (int signal = 1; signal < NSIG; ++signal)
    if (const char* abbreviation = sigabbrev_np(signal); abbreviation && name == abbreviation) return signal;
  return name == "IO" ? SIGIO : -1;
}

int64_t handleSignal(Thread&, int32_t signal, int64_t handler) {
  if (signal == SIGFPE || signal == SIGILL || signal == SIGSEGV || signal == SIGQUIT) return kRefused;
  if (signal == SIGHUP || signal == SIGINT || signal == SIGTERM) {
    if (jvm().options.flags.ReduceSignalUsage) return kRefused;
    if (handlerOf(signal) == SIG_IGN) return reinterpret_cast<int64_t>(SIG_IGN); // As under nohup.
  }
  const sighandler_t previous =
      install(signal, handler == kDispatchToGuest ? post : reinterpret_cast<sighandler_t>(handler));
  return previous == post ? kDispatchToGuest : reinterpret_cast<int64_t>(previous);
}

} // namespace

void unblockVmSignals() {
  runtime::unblockFaults();
  if (!jvm().options.flags.ReduceSignalUsage) unblock({SIGHUP, SIGINT, SIGTERM});
}

void startSignalDispatcher(Thread& thread) {
  // The library wants these as failed writes. Unlike SIG_IGN, a handler does not pass on to child processes. A
  // handler of the host's serves as well.
  for (const int signal : {SIGPIPE, SIGXFSZ})
    if (handlerOf(signal) == SIG_DFL || handlerOf(signal) == SIG_IGN) install(signal, [](int) {});
  if (jvm().options.flags.ReduceSignalUsage) return;

  jvm().threads.startService(thread, "Signal Dispatcher", dispatchSignals);
  install(SIGQUIT, post);
}

void addSignalNatives(Natives& natives) {
  natives.of("jdk/internal/misc/Signal")
      .add<findSignal>("findSignal0")
      .add<handleSignal>("handle0")
      .add("raise0", [](Thread&, int32_t signal) { std::raise(signal); });
}

} // namespace hunch::jdk
