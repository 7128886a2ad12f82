#pragma once

#include "jdk/Guest.h"

namespace hunch::jdk {

/// Starts the daemon that turns signals into calls of the library's handlers, and SIGQUIT into a thread dump.
void startSignalDispatcher(Thread& thread, const Handle& group);

} // namespace hunch::jdk
