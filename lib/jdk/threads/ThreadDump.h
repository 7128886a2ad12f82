#pragma once

#include "jdk/Guest.h"

namespace hunch::jdk {

/// Stops the world, and describes each thread with its state, its stack and the monitors that it holds or wants. Any
/// deadlocks follow.
std::string dumpThreads(Thread& thread, bool listsSynchronizers);

} // namespace hunch::jdk
