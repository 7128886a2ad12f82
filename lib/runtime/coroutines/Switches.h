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
#include "runtime/coroutines/FrozenFrames.h"

#include <llvm/ADT/SmallVector.h>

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

// The steps that those are made of, which Continuations.cpp shares.

/// Ends the stub's call, with the result or the pending exception.
void returnToCaller(const Thread& thread, Switch& next, uint64_t result = 0);

/// What keeps frames on the stack.
enum class Obstacle : uint8_t { None, HostFrame, Lock };

/// What a lock that the outermost of some coroutines holds does to their suspension.
enum class HeldLocks : uint8_t {
  Forbid,
  ForbidUnlessElided,
  Travel, ///< They leave the stack with its frames.
};

/// The innermost coroutines on their way off the stack.
class Suspension {
public:
  /// Measures the frames of `count` of them.
  Suspension(Thread& thread, size_t count, HeldLocks locks);

  Obstacle obstacle() const { return obstacle_; }
  /// Makes room for the frames, or returns false with an exception pending. May collect.
  bool reserve();
  /// Goes on in the caller that resumed the outermost. No safepoint may have come since `reserve`.
  void finish(Switch& next, Object* value);

private:
  Thread& thread_;
  llvm::SmallVector<FrozenSize, 2> sizes_; ///< Innermost first.
  size_t outerLocks_ = 0;                  ///< Those that the thread held before it resumed the outermost.
  Obstacle obstacle_ = Obstacle::None;
};

} // namespace hunch::runtime
