#pragma once

#include <memory>

namespace hunch::runtime {

/// Has a fatal signal print what the thread was running, and what was being compiled, to standard error. The signal
/// then takes the course that it would have taken. Process-wide, so it is for launchers to call; later calls do
/// nothing.
void installCrashReport();

/// Gives the calling native thread a stack for signal handlers, unless it has one, so that even an overflow in native
/// code is reported.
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
