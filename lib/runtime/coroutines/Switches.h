#pragma once

// A running coroutine has its frames on the stack of the thread that resumed it, on top of a small *base* frame:
//
//     the resumer | base | a thawed frame | its callees ...
//
// Whatever returns or throws into the base goes to `returnToBase`, which thaws the next frame or ends the coroutine.
//
// A stub calls each of the functions below with the caller anchored, and then does what the Switch says. The stub's own
// frame, just below that caller, becomes the base.

#include "runtime/Value.h"

namespace hunch::runtime {

class Thread;

/// Where a thread goes on.
struct Switch {
  /// The words under the base's frame pointer that the stub leaves free: the base's two, and the link of a frame.
  static constexpr size_t kReservedWords = 4;

  const void* target;
  uintptr_t* sp;
  uintptr_t* fp;
  uint64_t result;

  /// An even number of words, to copy to the stack so that they end at `fp`.
  const uintptr_t* image;
  size_t words;

  /// The first registers of a compiled entry.
  const void* version;
  Object* arguments[2];
};

void resumeCoroutine(Thread& thread, Switch& next, Object* coroutine, Object* value);
void resumeCoroutineThrowing(Thread& thread, Switch& next, Object* coroutine, Object* exception);
/// For one that the coroutine just resumed encloses. An exception for it may be pending.
void resumeEnclosed(Thread& thread, Switch& next, Object* coroutine, Object* value);

void suspendCoroutine(Thread& thread, Switch& next, Object* coroutine, Object* value);
void yieldInnermost(Thread& thread, Switch& next, Object* value);

/// `result` is raw bits, unless an exception is pending. Never collects.
void returnToBase(Thread& thread, Switch& next, uint64_t result);

} // namespace hunch::runtime
