#pragma once

#include "jdk/Guest.h"

namespace hunch::jdk {

/// Lets the calling thread, and so the threads that it starts, receive faults and the signals that run the shutdown
/// hooks, whatever mask it has inherited.
void unblockVmSignals();

/// Starts the daemon that turns signals into calls of the library's handlers, and SIGQUIT into a thread dump.
void startSignalDispatcher(Thread& thread);

} // namespace hunch::jdk
