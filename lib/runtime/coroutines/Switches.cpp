#include "runtime/coroutines/Switches.h"

#include "runtime/Exceptions.h"
#include "runtime/classes/Class.h"
#include "runtime/code/CodeCache.h"
#include "runtime/coroutines/FrozenFrames.h"

namespace hunch::runtime {

namespace {

using State = Coroutine::State;
using Boundary = FrameWalker::Boundary;

// The words of a base, by their index from its frame pointer.
constexpr ptrdiff_t kLocksHeld = -1; ///< How many the thread held when the coroutine was resumed.
constexpr ptrdiff_t kReturnToBase = -3;
constexpr ptrdiff_t kFirstFrame = -4; ///< Where the frame pointer of a thawed frame points.

const Stubs& stubsOf(const Thread& thread) { return thread.engine().codeCache().stubs(); }

uintptr_t* baseOf(const Thread& thread) { return thread.anchor.sp - 2; }

uintptr_t locksHeldBy(const Thread& thread) { return thread.heldLocks.end() - thread.heldLocks.begin(); }

/// Ends the call that `frame` waits in, with the result or the pending exception.
void deliver(const Thread& thread, Switch& next, FrameAnchor frame, uintptr_t returnAddress, uint64_t result) {
  const bool throws = thread.hasException();
  next.target = throws ? stubsOf(thread).throwToCaller : reinterpret_cast<const void*>(returnAddress);
  next.sp = frame.sp - (throws ? 1 : 0);
  next.fp = frame.fp;
  next.result = result;
  next.words = 0;
}

void deliverToCallerOf(const Thread& thread, Switch& next, uintptr_t* fp, uint64_t result) {
  deliver(thread, next, {reinterpret_cast<uintptr_t*>(fp[0]), fp + 2}, fp[1], result);
}

[[gnu::cold]] void refuse(Thread& thread, Switch& next, std::string_view why) {
  throwNew(thread, "java/lang/IllegalStateException", why);
  returnToCaller(thread, next);
}

/// Has the base call `entry`.
void callFromBase(const Thread& thread, Switch& next, const void* entry, Object* coroutine, Object* value) {
  uintptr_t* base = baseOf(thread);
  base[kReturnToBase] = reinterpret_cast<uintptr_t>(stubsOf(thread).coroutines.returnToBase);
  next = {.target = entry, .sp = base + kReturnToBase, .fp = base, .arguments = {coroutine, value}};
}

/// Makes the coroutine the thread's innermost, and goes on in it.
void enter(Thread& thread, Switch& next, const Coroutine& coroutine, State before, Object* value) {
  Object* enclosed = coroutine.link();
  coroutine.setLink(std::exchange(thread.coroutine, coroutine.object()));
  baseOf(thread)[kLocksHeld] = locksHeldBy(thread);

  if (coroutine.isContinuation()) {
    thawLocks(thread, coroutine);
    if (coroutine.blockage())
      return callFromBase(thread, next, stubsOf(thread).coroutines.resumeAtMonitor, nullptr, nullptr);
  }
  // Its own frames stay frozen until the enclosed one comes back to this base.
  if (enclosed) return callFromBase(thread, next, stubsOf(thread).coroutines.resumeEnclosed, enclosed, value);
  if (before != State::New || thread.hasException()) return returnToBase(thread, next, Value(value).bits());

  const MethodVersion& run = coroutine.body().main;
  callFromBase(thread, next, run.compiledEntry.load(std::memory_order_acquire), coroutine.object(), value);
  next.version = &run;
}

/// A frame that is thawed on a return has no way to report a full stack, so there must be room for any of them.
bool hasStackFor(const Thread& thread, Object* coroutine) {
  size_t bases = 0;
  size_t largestFrame = 0;
  for (; coroutine; coroutine = Coroutine(thread, coroutine).link(), bases += Switch::kReservedWords)
    largestFrame = std::max<size_t>(largestFrame, Coroutine(thread, coroutine).largestFrame());
  return reinterpret_cast<uintptr_t>(baseOf(thread) - bases - largestFrame) >= thread.stackLimit;
}

/// Takes the coroutine for this thread and goes on in it, with the value or else the exception.
void resume(Thread& thread, Switch& next, const Coroutine& coroutine, Object* value, Object* exception) {
  State before = coroutine.state().load(std::memory_order_relaxed);
  do {
    if (before == State::Running) return refuse(thread, next, "The coroutine is running");
    if (before == State::Done) return refuse(thread, next, "The coroutine has ended");
    if (before == State::Enclosed)
      return refuse(thread, next, "The coroutine waits inside a suspended one, and goes on with that");
  } while (!coroutine.state().compare_exchange_weak(before, State::Running, std::memory_order_acquire));

  if (!hasStackFor(thread, coroutine.object())) {
    coroutine.state().store(before, std::memory_order_release);
    throwStackOverflow(thread);
    return returnToCaller(thread, next);
  }
  thread.pendingException = exception;
  enter(thread, next, coroutine, before, value);
}

void suspend(Thread& thread, Switch& next, size_t count, Object* value) {
  Suspension suspension(thread, count, HeldLocks::Forbid);
  if (suspension.obstacle() == Obstacle::HostFrame)
    return refuse(thread, next,
                  "Cannot yield across a host frame: a native method, a host function or a class initializer");
  if (suspension.obstacle() == Obstacle::Lock)
    return refuse(thread, next, "Cannot yield while the coroutine holds a lock");
  const Handle result(thread, value);
  suspension.reserve() ? suspension.finish(next, result) : returnToCaller(thread, next);
}

/// A hunch.Coroutine knows nothing of the continuation that it runs in, nor of what lies beyond that.
bool isOwnCoroutine(const Thread& thread, Object* object) {
  return object && !Coroutine(thread, object).isContinuation();
}

} // namespace

void returnToCaller(const Thread& thread, Switch& next, uint64_t result) {
  deliverToCallerOf(thread, next, baseOf(thread), result);
}

Suspension::Suspension(Thread& thread, size_t count, HeldLocks locks) : thread_(thread), sizes_(count) {
  bool holdsLock = false;
  FrameWalker frames(thread, FrameWalker::Stops::AtBoundariesToo);
  for (size_t level = 0; level < count; frames.next()) {
    if (frames.boundary() == Boundary::Host) {
      obstacle_ = Obstacle::HostFrame;
      return;
    }
    if (frames.boundary() == Boundary::None) {
      holdsLock |= !measureFrame(frames, sizes_[level]) && locks == HeldLocks::Forbid;
      continue;
    }
    outerLocks_ = frames.fp()[kLocksHeld];
    const bool mayTravel = ++level == count && locks == HeldLocks::Travel;
    holdsLock |= mayTravel ? outerLocks_ > locksHeldBy(thread) : outerLocks_ != locksHeldBy(thread);
    if (level == count) break;
  }
  if (holdsLock) obstacle_ = Obstacle::Lock;
}

bool Suspension::reserve() {
  Handle reserving(thread_, thread_.coroutine);
  for (const FrozenSize& size : sizes_) {
    const size_t locks = &size == &sizes_.back() ? locksHeldBy(thread_) - outerLocks_ : 0;
    if (!reserveFrames(thread_, reserving, {size.words, size.references + locks})) return false;
    reserving.set(Coroutine(thread_, reserving).link());
  }
  return true;
}

void Suspension::finish(Switch& next, Object* value) {
  FrameWalker frames(thread_, FrameWalker::Stops::AtBoundariesToo);
  for (Object* enclosed = nullptr; const FrozenSize& size : sizes_) {
    const Coroutine coroutine(thread_, thread_.coroutine);
    const bool isOutermost = &size == &sizes_.back();
    freezeFrames(thread_, coroutine, frames, size);
    if (isOutermost && locksHeldBy(thread_) > outerLocks_)
      freezeLocks(thread_, coroutine, locksHeldBy(thread_) - outerLocks_);
    thread_.coroutine = coroutine.link();
    coroutine.setLink(std::exchange(enclosed, coroutine.object()));
    coroutine.state().store(isOutermost ? State::Suspended : State::Enclosed, std::memory_order_release);
    if (!isOutermost) frames.next();
  }
  deliverToCallerOf(thread_, next, frames.fp(), Value(value).bits());
}

void resumeCoroutine(Thread& thread, Switch& next, Object* coroutine, Object* value) {
  resume(thread, next, Coroutine(thread, coroutine), value, nullptr);
}

void resumeCoroutineThrowing(Thread& thread, Switch& next, Object* coroutine, Object* exception) {
  if (exception) return resume(thread, next, Coroutine(thread, coroutine), nullptr, exception);
  throwNullPointer(thread);
  returnToCaller(thread, next);
}

void resumeEnclosed(Thread& thread, Switch& next, Object* coroutine, Object* value) {
  const Coroutine view(thread, coroutine);
  view.state().store(State::Running, std::memory_order_relaxed);
  enter(thread, next, view, State::Enclosed, value);
}

void suspendCoroutine(Thread& thread, Switch& next, Object* coroutine, Object* value) {
  size_t count = 1;
  Object* running = thread.coroutine;
  for (; running != coroutine && isOwnCoroutine(thread, running); running = Coroutine(thread, running).link()) ++count;
  if (running != coroutine) return refuse(thread, next, "The coroutine is not running on this thread");
  suspend(thread, next, count, value);
}

void yieldInnermost(Thread& thread, Switch& next, Object* value) {
  if (!isOwnCoroutine(thread, thread.coroutine)) return refuse(thread, next, "No coroutine is running");
  suspend(thread, next, 1, value);
}

void returnToBase(Thread& thread, Switch& next, uint64_t result) {
  const Coroutine coroutine(thread, thread.coroutine);
  uintptr_t* base = baseOf(thread);
  if (coroutine.hasFrozenFrames()) {
    uintptr_t* fp = base + kFirstFrame;
    fp[0] = reinterpret_cast<uintptr_t>(base);
    fp[1] = reinterpret_cast<uintptr_t>(stubsOf(thread).coroutines.returnToBase);
    const std::span<const uintptr_t> image = thawFrame(thread, coroutine, fp);
    deliver(thread, next, {fp, fp - image.size() + 2}, image[1], result);
    next.image = image.data();
    next.words = image.size();
    return;
  }

  thread.coroutine = coroutine.link();
  coroutine.setLink(nullptr);
  coroutine.setWords(nullptr);
  coroutine.setReferences(nullptr);
  coroutine.state().store(State::Done, std::memory_order_release);
  deliverToCallerOf(thread, next, base, result);
}

} // namespace hunch::runtime
