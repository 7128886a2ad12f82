#pragma once

#include <csignal>
#include <memory>

namespace hunch {
struct Flags;
}

namespace hunch::runtime {

/// Has `fatal`, and each fatal signal that no other handler takes, print what the thread was running and what was being
/// compiled to standard error. Process-wide, so it is for launchers to call; later calls do nothing.
void installCrashReport();

/// Has a crash obey -XX:ErrorFile, -XX:OnError and -XX:-CreateCoredumpOnCrash. Process-wide too.
void configureCrashReport(const Flags& flags);

/// Prints the report and runs the host's abort hook. Only one thread does; any other waits for the end.
void reportCrash(int signal, const siginfo_t& info, const ucontext_t& context);
bool isReportingCrash();

/// Ends the process as the signal does when it has no handler.
[[noreturn]] void dieOfSignal(int signal);

/// Readies the calling native thread for faults. It unblocks them, and gives the thread a stack for signal handlers,
/// unless it has one, so that even an overflow in native code is reported.
class SignalStack {
public:
  SignalStack();
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack();

private:
  std::unique_ptr<char[]> memory_;
};

} // namespace hunch::runtime
