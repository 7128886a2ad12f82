#pragma once

#include <csignal>

// The process's handlers of faults. Each asks in turn: the VM's recoveries (FaultRecovery.h), the handler that the host
// or a native library has installed, and the crash report.
namespace hunch::runtime {

/// Takes over the signals that the VM can recover from, SIGSEGV and SIGBUS. Later calls do nothing.
void installFaultHandlers();

/// Also takes over the other signals that end a process, and has each that nobody handles print a crash report. Later
/// calls do nothing.
void installCrashHandlers();

/// What the VM's handler does short of crashing, for a host's handler that has replaced it. Returns false if nobody
/// dealt with the signal.
bool handleFault(int signal, siginfo_t& info, ucontext_t& context);

/// Lets the calling thread receive faults. The kernel kills a process in which a blocked one occurs.
void unblockFaults();

} // namespace hunch::runtime
