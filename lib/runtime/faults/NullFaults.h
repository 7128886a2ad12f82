#pragma once

#include <csignal>

namespace hunch::runtime {

/// Call it before installing code that has NullChecks. Process-wide; later calls do nothing.
void handleNullFaults();

/// Has a fault at one of compiled code's NullChecks go on at its handler.
bool recoverFromNullCheck(int signal, siginfo_t& info, ucontext_t& context);

} // namespace hunch::runtime
