#pragma once

#include <csignal>

namespace hunch::runtime {

/// Returns true if the fault is one that the VM expects, after changing `context` so that the thread can go on. It runs
/// in a signal handler, on any thread of the process.
bool recoverFromFault(int signal, siginfo_t& info, ucontext_t& context);

} // namespace hunch::runtime
