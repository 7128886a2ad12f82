#pragma once

#include "runtime/Value.h"
#include "runtime/threads/Parker.h"

#include <atomic>

namespace hunch::runtime {

/// What the guest sees a thread doing.
enum class ThreadStatus : uint8_t { Runnable, Sleeping, Waiting, TimedWaiting, Parked, TimedParked, Blocked };

/// A thread as the program knows it. Nothing here depends on the native thread or on the stack that runs it, which are
/// Thread's.
struct GuestThread {
  /// A root: its java.lang.Thread, or null.
  Object* object = nullptr;
  /// A root: what Thread.currentThread gives. That is `object`, or a virtual thread that is mounted on it.
  Object* current = nullptr;
  /// A root: the library's cache of scoped values, or null.
  Object* scopedValues = nullptr;

  std::atomic<ThreadStatus> status = ThreadStatus::Runnable;
  /// A root: the object whose monitor it is waiting on, or blocked on entering.
  Object* blockedOn = nullptr;
  /// The permit of LockSupport.
  Parker permit;

  /// The state of the generator of identity hashes; 0 until the first is drawn.
  uint64_t hashState = 0;
};

} // namespace hunch::runtime
