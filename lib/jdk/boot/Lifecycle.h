#pragma once

#include "jdk/Guest.h"
#include "jdk/boot/Options.h"

// Starting and ending the process's VM.
namespace hunch::jdk {

/// Creates the VM and boots the class library on the calling thread, which comes back attached and Running.
Expected<Thread*> createVm(Options options);

/// Turns on compilation and the stress flags, which leave start-up alone. Only the first call counts.
void startProgram();

/// Waits for the other threads that are not daemons, runs the shutdown hooks, and stops guest code for good.
void destroyVm(Thread& thread);

/// Runtime.halt, which is also how System.exit and SIGTERM end. Stops guest code, and then runs the host's exit hook
/// and the process's `atexit` handlers.
[[noreturn]] void halt(Thread& thread, int status);

/// For -XX:+ExitOnOutOfMemoryError: as halt, with no exit hook and no wait for other threads.
[[noreturn]] void haltAtOnce(int status);

} // namespace hunch::jdk
