#pragma once

#include "runtime/Value.h"

namespace hunch::runtime {

class Thread;

/// Which frames to walk. They belong to the calling thread, to a stopped one, or to a continuation that is not running.
struct Stack {
  /// Those of the thread as the program knows it: on a carrier, only the mounted virtual thread's.
  Stack(Thread& thread) : thread(thread) {}

  /// Those of the platform thread, without any virtual thread's.
  static Stack ofCarrier(Thread& thread) { return {thread, true, nullptr}; }
  /// `caller` is any thread.
  static Stack ofSuspended(Thread& caller, Object* continuation) { return {caller, false, continuation}; }

  Thread& thread;
  bool isCarriers = false;
  Object* suspended = nullptr;
  /// If not null, the frame pointer of a frame on the stack. The frames inside that one are left out.
  const uintptr_t* innermost = nullptr;

private:
  Stack(Thread& thread, bool isCarriers, Object* suspended)
      : thread(thread), isCarriers(isCarriers), suspended(suspended) {}
};

} // namespace hunch::runtime
