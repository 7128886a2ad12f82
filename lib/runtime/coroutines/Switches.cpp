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

void throwToCaller(const Thread& thread, Switch& next) { deliverToCallerOf(thread, next, baseOf(thread), 0); }

[[gnu::cold]] void refuse(Thread& thread, Switch& next, std::string_view why) {
  throwNew(thread, "java/lang/IllegalStateException", why);
  throwToCaller(thread, next);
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

  // Its own frames stay frozen until the enclosed one comes back to this base.
  if (enclosed) return callFromBase(thread, next, stubsOf(thread).coroutines.resumeEnclosed, enclosed, value);
  if (before != State::New || thread.hasException()) return returnToBase(thread, next, Value(value).bits());

  const MethodVersion& run = classOf(coroutine.object()).vtable()[thread.engine().coroutineLayout().runIndex]->main;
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
    return throwToCaller(thread, next);
  }
  thread.pendingException = exception;
  enter(thread, next, coroutine, before, value);
}

/// Measures the frames of each of the innermost coroutines. Returns what keeps them on the stack, if anything does.
std::string_view measure(Thread& thread, std::span<FrozenSize> sizes) {
  constexpr std::string_view kHoldsLock = "Cannot yield while the coroutine holds a lock";
  bool hasElidedLock = false;
  FrameWalker frames(thread, FrameWalker::Stops::AtBoundariesToo);
  for (size_t level = 0;; frames.next()) {
    if (frames.boundary() == Boundary::Host)
      return "Cannot yield across a host frame: a native method, a host function or a class initializer";
    if (frames.boundary() == Boundary::None)
      hasElidedLock |= !measureFrame(frames, sizes[level]);
    else if (++level == sizes.size())
      return hasElidedLock || frames.fp()[kLocksHeld] != locksHeldBy(thread) ? kHoldsLock : "";
  }
}

/// Suspends as many of the innermost coroutines as there are `sizes`, which start as zero.
void suspend(Thread& thread, Switch& next, std::span<FrozenSize> sizes, Object* value) {
  if (const std::string_view obstacle = measure(thread, sizes); !obstacle.empty())
    return refuse(thread, next, obstacle);

  const Handle result(thread, value);
  Handle reserving(thread, thread.coroutine);
  for (const FrozenSize size : sizes) {
    if (!reserveFrames(thread, reserving, size)) return throwToCaller(thread, next);
    reserving.set(Coroutine(thread, reserving).link());
  }

  FrameWalker frames(thread, FrameWalker::Stops::AtBoundariesToo);
  for (Object* enclosed = nullptr; const FrozenSize& size : sizes) {
    const Coroutine coroutine(thread, thread.coroutine);
    freezeFrames(thread, coroutine, frames, size);
    thread.coroutine = coroutine.link();
    coroutine.setLink(std::exchange(enclosed, coroutine.object()));

    const bool isOutermost = &size == &sizes.back();
    coroutine.state().store(isOutermost ? State::Suspended : State::Enclosed, std::memory_order_release);
    if (!isOutermost) frames.next();
  }
  deliverToCallerOf(thread, next, frames.fp(), Value(result.get()).bits());
}

} // namespace

void resumeCoroutine(Thread& thread, Switch& next, Object* coroutine, Object* value) {
  resume(thread, next, Coroutine(thread, coroutine), value, nullptr);
}

void resumeCoroutineThrowing(Thread& thread, Switch& next, Object* coroutine, Object* exception) {
  if (exception) return resume(thread, next, Coroutine(thread, coroutine), nullptr, exception);
  throwNullPointer(thread);
  throwToCaller(thread, next);
}

void resumeEnclosed(Thread& thread, Switch& next, Object* coroutine, Object* value) {
  const Coroutine view(thread, coroutine);
  view.state().store(State::Running, std::memory_order_relaxed);
  enter(thread, next, view, State::Enclosed, value);
}

void suspendCoroutine(Thread& thread, Switch& next, Object* coroutine, Object* value) {
  if (coroutine == thread.coroutine) return yieldInnermost(thread, next, value);
  size_t count = 1;
  Object* running = thread.coroutine;
  for (; running && running != coroutine; running = Coroutine(thread, running).link()) ++count;
  if (!running) return refuse(thread, next, "The coroutine is not running on this thread");
  std::vector<FrozenSize> sizes(count);
  suspend(thread, next, sizes, value);
}

void yieldInnermost(Thread& thread, Switch& next, Object* value) {
  if (!thread.coroutine) return refuse(thread, next, "No coroutine is running");
  FrozenSize size;
  suspend(thread, next, {&size, 1}, value);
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
