#pragma once

#include "heap/AllocationBuffer.h"
#include "runtime/PlatformData.h"
#include "runtime/Value.h"
#include "runtime/threads/GuestThread.h"
#include "runtime/threads/LockStack.h"
#include "runtime/threads/Parker.h"
#include "runtime/threads/ThreadStack.h"

#include <atomic>
#include <vector>

namespace hunch::runtime {

class Engine;
class Thread;

/// Where the innermost guest frame is, while its thread runs the VM or native code.
struct FrameAnchor {
  uintptr_t* fp = nullptr; ///< Null if the thread has no guest frame.
  /// For a compiled frame, its stack pointer at the call, with the return address just below. Null otherwise.
  uintptr_t* sp = nullptr;
};

/// The part of a thread that generated code reads and writes, through the `gs` segment.
struct ThreadRegisters {
  /// Room for every argument or argument slot that a method can have, and an appendix.
  static constexpr size_t kMaxArguments = 256;

  Thread* self = nullptr;
  /// Who the program takes this thread for.
  GuestThread* guest = nullptr;
  /// Guest code may not push frames below this. The reserve under it is for native code and deoptimization.
  uintptr_t stackLimit = 0;
  /// Equals stackLimit, or is above every address when the thread should call Thread::poll: one comparison with the
  /// stack pointer checks for both.
  std::atomic<uintptr_t> pollLimit = 0;
  heap::AllocationBuffer buffer;
  Object* pendingException = nullptr;
  FrameAnchor anchor;
  /// Guards left until -XX:FailGuardsEvery fails one.
  int64_t guardCountdown = 0;
  /// Not zero if tier-4 code has gone past a fault in a mapped file, and has yet to throw: see AccessFaults.h.
  int32_t hasFaultedAccess = 0;
  LockStack heldLocks;
  /// Arguments on their way into compiled code, by index, and into the interpreter, by slot from the end. No
  /// safepoint comes between writing and reading them.
  Value compiledArguments[kMaxArguments];
  Value interpreterArguments[kMaxArguments];
};

enum class ThreadState : uint8_t {
  Running, ///< May touch the heap; a safepoint waits for it.
  Stopped, ///< In native code, blocked, or compiling: may not touch the heap.
};

/// A compiled frame whose return address now leads to deoptimization.
struct RedirectedReturn {
  uintptr_t* fp;
  uintptr_t returnAddress;
};

/// A native thread while it is attached to an engine, with the stack of guest frames that it runs.
class Thread : public ThreadRegisters {
public:
  Thread(Engine& engine, heap::ReferenceFormat references) : references(references), engine_(engine) {
    self = this;
    guest = &ownGuest_;
  }

  /// The thread that the calling native thread is attached as, or null.
  static Thread* current();

  Engine& engine() const { return engine_; }

  bool hasException() const { return pendingException != nullptr; }
  Object* takeException() {
    Object* exception = pendingException;
    pendingException = nullptr;
    return exception;
  }

  bool shouldPoll() const { return pollLimit.load(std::memory_order_relaxed) >= kOwesCollection; }
  /// Waits out a safepoint if one was asked for, and makes a collection that the thread has put off. Objects may move.
  void poll();

  /// Has the thread poll soon, and collect then if that is overdue.
  void requestPoll() {
    for (uintptr_t seen = pollLimit;
         seen < kOwesCollection && !pollLimit.compare_exchange_weak(seen, kOwesCollection);) {
    }
  }

  /// Makes every poll of guest code throw, past all handlers, until `isAborted` is cleared. Any thread or signal
  /// handler may call it.
  void abort() {
    isAborted = true;
    requestPoll();
  }
  std::atomic<bool> isAborted = false;
  bool mustThrowAtPoll() const { return isAborted || hasFaultedAccess != 0; }

  void enterStopped() {
    state.store(ThreadState::Stopped, std::memory_order_release);
    if (shouldPoll()) [[unlikely]]
      announceStop();
  }
  /// Waits out a safepoint that is under way.
  void enterRunning() {
    // Sequentially consistent, like the mirror image in Threads::stopAll: one of the two sees the other's store.
    state.store(ThreadState::Running);
    if (pollLimit.load() == UINTPTR_MAX) [[unlikely]]
      awaitResumption();
  }

  /// That of the heap, at hand for the interpreter.
  const heap::ReferenceFormat references;

  std::atomic<ThreadState> state = ThreadState::Stopped;
  /// A root: the innermost coroutine that is running on it, or null.
  Object* coroutine = nullptr;

  /// Roots: the slots that live Handles own, innermost last.
  std::vector<Root> handles;
  std::vector<RedirectedReturn> redirectedReturns;
  /// Held while that vector grows, and while a signal handler reads it.
  std::atomic_flag redirectionLock;
  /// Carries frames across deoptimization and on-stack replacement. Not a root.
  std::vector<Value> transferBuffer;
  /// The compiled frame that is being deoptimized, and the operands of its state. Those in the frame may be stale.
  struct {
    const uintptr_t* fp = nullptr;
    const Value* operands = nullptr;
  } deoptimizing;
  PlatformData* platformData = nullptr;

  /// Ends a sleep, a wait or a wait for a monitor. Whoever parks on it checks why it woke.
  Parker wakeup;
  /// The classes that this thread is loading the supertypes of, outermost first.
  std::vector<std::pair<const class ClassLoader*, std::string_view>> classesBeingDefined;
  /// The class that this thread is asking the boot loader for.
  std::string_view wantedBootClass;
  /// How many exceptions the VM is in the middle of constructing on this thread.
  uint32_t throwDepth = 0;
  /// Of its latest sample of allocation: all that it had allocated by then, and the event log's time.
  size_t sampledBytes = 0;
  int64_t sampledAt = 0;
  /// The CriticalRegions that it is in.
  uint32_t criticalDepth = 0;
  /// The jump buffer of the tryAccess that is under way.
  void* accessAttempt = nullptr;
  /// That of the native thread that runs this one.
  StackBounds nativeStack;
  /// If it has one, each outermost call of guest code switches to it.
  std::unique_ptr<SpareStack> spareStack;

  /// As stackLimit, for the VM's own recursion. That may run before the switch to the spare stack.
  uintptr_t limitOfCurrentStack() const { return spareStack && !anchor.fp ? claimStack(SIZE_MAX) : stackLimit; }

private:
  friend class Threads;

  static constexpr uintptr_t kOwesCollection = UINTPTR_MAX - 1;

  void announceStop();
  void awaitResumption();

  Engine& engine_;
  GuestThread ownGuest_;
  Thread* outer_ = nullptr; ///< What the native thread was attached as before, in another engine.
  size_t listIndex_ = 0;
};

/// Counts as stopped for its lifetime, around whatever may block.
class StoppedScope {
public:
  explicit StoppedScope(Thread& thread) : thread_(thread) { thread.enterStopped(); }
  StoppedScope(const StoppedScope&) = delete;
  StoppedScope& operator=(const StoppedScope&) = delete;
  ~StoppedScope() { thread_.enterRunning(); }

private:
  Thread& thread_;
};

/// Lets a stopped thread touch the heap for its lifetime.
class RunningScope {
public:
  explicit RunningScope(Thread& thread) : thread_(thread) { thread.enterRunning(); }
  RunningScope(const RunningScope&) = delete;
  RunningScope& operator=(const RunningScope&) = delete;
  ~RunningScope() { thread_.enterStopped(); }

private:
  Thread& thread_;
};

/// A reference that stays right across collections. Create and destroy it in the Running state, in stack order.
class Handle {
public:
  Handle(Thread& thread, Object* object) : thread_(thread), object_(object) {
    thread.handles.push_back(Root(&object_));
  }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { thread_.handles.pop_back(); }

  Object* get() const { return object_; }
  Array* array() const { return static_cast<Array*>(object_); }
  void set(Object* object) { object_ = object; }
  Object* operator->() const { return object_; }
  operator Object*() const { return object_; }

private:
  Thread& thread_;
  Object* object_;
};

} // namespace hunch::runtime
