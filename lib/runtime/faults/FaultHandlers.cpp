#include "runtime/faults/FaultHandlers.h"

#include "runtime/faults/CrashReport.h"
#include "runtime/faults/FaultRecovery.h"

#include <cerrno>
#include <dlfcn.h>
#include <mutex>
#include <span>

namespace hunch::runtime {
namespace {

constexpr int kFatalSignals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
constexpr auto kRecoverableSignals = std::span(kFatalSignals).first(2);

std::once_flag firstInstallation;
struct sigaction earlierActions[NSIG];
std::atomic<bool> reportsCrashes = false;

/// The JDK's libjsig.so, when it is preloaded, keeps the VM's handlers in place. It only records those that other code
/// installs, before or after them, and this function of it returns the record.
std::atomic<struct sigaction* (*)(int)> findRecordedAction = nullptr;

struct sigaction& chainedAction(int signal) {
  const auto find = findRecordedAction.load();
  struct sigaction* recorded = find ? find(signal) : nullptr;
  return recorded ? *recorded : earlierActions[signal];
}

/// Calls the other code's handler as the kernel would have.
bool callChainedHandler(int signal, siginfo_t& info, ucontext_t& context) {
  struct sigaction& chained = chainedAction(signal);
  const struct sigaction action = chained;
  if (action.sa_handler == SIG_DFL) return false;
  // Only a signal that was sent can be ignored. A real fault would recur for ever.
  if (action.sa_handler == SIG_IGN) return info.si_code <= 0;
  if ((action.sa_flags & SA_RESETHAND) != 0) chained.sa_handler = SIG_DFL;

  sigset_t blocked = action.sa_mask;
  sigset_t before;
  if ((action.sa_flags & SA_NODEFER) == 0) sigaddset(&blocked, signal);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  if ((action.sa_flags & SA_SIGINFO) != 0)
    action.sa_sigaction(signal, &info, &context);
  else
    action.sa_handler(signal);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return true;
}

void onSignal(int signal, siginfo_t* info, void* rawContext) {
  auto& context = *static_cast<ucontext_t*>(rawContext);
  if (handleFault(signal, *info, context)) return;
  if (reportsCrashes) reportCrash(signal, *info, context);
  dieOfSignal(signal);
}

template <class Function>
Function* findInLibjsig(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

void takeOver(std::span<const int> signals) {
  struct sigaction action = {};
  action.sa_sigaction = onSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int signal : signals) sigaction(signal, &action, &earlierActions[signal]);
}

/// libjsig takes the handlers that are installed between two calls for the VM's. A second pair would make it forget
/// them.
void takeOverFirst(std::span<const int> signals) {
  const auto begin = findInLibjsig<void()>("JVM_begin_signal_setting");
  const auto end = findInLibjsig<void()>("JVM_end_signal_setting");
  findRecordedAction = findInLibjsig<struct sigaction*(int)>("JVM_get_signal_action");
  if (begin && end) begin();
  takeOver(signals);
  if (begin && end) end();
}

} // namespace

void installFaultHandlers() { std::call_once(firstInstallation, takeOverFirst, kRecoverableSignals); }

void installCrashHandlers() {
  if (reportsCrashes.exchange(true)) return;
  bool isFirst = false;
  std::call_once(firstInstallation, [&] {
    isFirst = true;
    takeOverFirst(kFatalSignals);
  });
  if (!isFirst) takeOver(std::span(kFatalSignals).subspan(kRecoverableSignals.size()));
}

bool handleFault(int signal, siginfo_t& info, ucontext_t& context) {
  // A fault inside the crash report is the report's own business.
  if (isReportingCrash()) return false;
  const int interruptedError = errno;
  const bool isHandled = recoverFromFault(signal, info, context) || callChainedHandler(signal, info, context);
  errno = interruptedError;
  return isHandled;
}

void unblockFaults() {
  sigset_t faults;
  sigemptyset(&faults);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) sigaddset(&faults, signal);
  pthread_sigmask(SIG_UNBLOCK, &faults, nullptr);
}

} // namespace hunch::runtime
