#include "runtime/threads/Threads.h"

#include "runtime/Engine.h"
#include "runtime/Processor.h"
#include "runtime/threads/CriticalRegions.h"
#include "runtime/threads/Futex.h"
#include "runtime/threads/Monitors.h"
#include "support/Flags.h"

#include "support/EventLog.h"
#include <algorithm>
#include <condition_variable>
#include <optional>
#include <pthread.h>

namespace hunch::runtime {
namespace {

thread_local Thread* currentThread = nullptr;

/// For what a new thread uses before it attaches: its descriptor, thread-local storage and first frames.
constexpr size_t kStackOverhead = 64 * kKiB;
constexpr int kSpinsBeforeSleeping = 200;
/// Thread::enterStopped has no fence, so it may miss a request and not announce itself. The requester looks again.
constexpr int64_t kRecheckNanos = 200'000;

/// Keeps a request to poll.
void setStackLimit(Thread& thread, uintptr_t limit) {
  uintptr_t earlier = std::exchange(thread.stackLimit, limit);
  thread.pollLimit.compare_exchange_strong(earlier, limit);
}

void makeCurrent(Thread* thread) {
  // The system call is dear, and `gs` matters only while there is a current thread.
  thread_local Thread* inSegment = nullptr;
  currentThread = thread;
  if (thread) thread->nativeStack = currentStack();
  CpuTicks::follow(thread ? &thread->engine().events().ticks() : nullptr, thread);
  if (thread && std::exchange(inSegment, thread) != thread) setThreadPointer(thread);
}

} // namespace

struct Threads::State {
  explicit State(Engine& engine) : engine(engine) {}

  struct Launch {
    Threads& threads;
    size_t stackBytes;
    std::function<void(Thread&)> body;
  };

  static void* run(void* argument) {
    std::unique_ptr<Launch> launch(static_cast<Launch*>(argument));
    Threads& threads = launch->threads;
    Thread& thread = threads.attach(launch->stackBytes);
    launch->body(thread);
    threads.detach(thread);
    launch.reset();
    threads.state_->finish();
    return nullptr;
  }

  /// Each thread that ends joins the one that ended before it, so that at most one dead stack stays mapped.
  void finish() {
    std::optional<pthread_t> previous;
    {
      const std::lock_guard lock(startedLock);
      previous = std::exchange(lastFinished, pthread_self());
      if (--startedCount == 0) allFinished.notify_all();
    }
    if (previous) pthread_join(*previous, nullptr);
  }

  /// The caller holds worldLock.
  void stopOthers() {
    const Thread* caller = currentThread;
    for (const auto& thread : attached)
      if (thread.get() != caller) thread->pollLimit.store(UINTPTR_MAX);
    for (const auto& thread : attached)
      if (thread.get() != caller) awaitStop(*thread);
    detached.clear();
  }

  void awaitStop(const Thread& thread) {
    for (int spins = 0;; ++spins) {
      const uint32_t seen = stops.load();
      if (thread.state.load() == ThreadState::Stopped) return;
      if (spins < kSpinsBeforeSleeping)
        relaxProcessor();
      else
        futexWait(stops, seen, deadlineAfterNanos(kRecheckNanos));
    }
  }

  Engine& engine;

  /// Held for the length of a safepoint, and to change the two lists.
  std::mutex worldLock;
  std::vector<std::unique_ptr<Thread>> attached;
  /// A Running thread may still be about to wake one of these, so they are freed at the next safepoint.
  std::vector<std::unique_ptr<Thread>> detached;
  std::atomic<uint32_t> stops = 0;
  std::atomic<uint32_t> resumptions = 0;

  std::mutex startedLock;
  std::condition_variable allFinished;
  size_t startedCount = 0;
  std::optional<pthread_t> lastFinished;

  std::atomic<uint64_t> hashSeeds = 0;
};

Thread* Thread::current() { return currentThread; }

void Thread::announceStop() {
  std::atomic<uint32_t>& stops = engine_.threads().state_->stops;
  ++stops;
  futexWakeAll(stops);
}

void Thread::poll() {
  awaitResumption();
  uintptr_t owing = kOwesCollection;
  if (pollLimit.load(std::memory_order_relaxed) != owing || !pollLimit.compare_exchange_strong(owing, stackLimit))
    return;
  if (!engine_.heap().collectIfOverdue()) breakAssumption(*this, engine_.heapHasRoom());
  if (mustThrowAtPoll()) requestPoll();
}

void Thread::awaitResumption() {
  std::atomic<uint32_t>& resumptions = engine_.threads().state_->resumptions;
  while (pollLimit.load() == UINTPTR_MAX) {
    enterStopped();
    for (uint32_t seen = resumptions.load(); pollLimit.load() == UINTPTR_MAX; seen = resumptions.load())
      futexWait(resumptions, seen);
    state.store(ThreadState::Running);
  }
}

Threads::Threads(Engine& engine) : state_(std::make_unique<State>(engine)) {}

Threads::~Threads() { joinAll(); }

void Threads::joinAll() {
  std::unique_lock lock(state_->startedLock);
  state_->allFinished.wait(lock, [&] { return state_->startedCount == 0; });
  if (const auto last = std::exchange(state_->lastFinished, std::nullopt)) pthread_join(*last, nullptr);
}

Thread& Threads::attach(size_t stackBytes) {
  const Flags& flags = state_->engine.flags();
  auto owned = std::make_unique<Thread>(state_->engine, state_->engine.heap().references());
  Thread& thread = *owned;

  thread.stackLimit = claimStack(stackBytes != 0 ? stackBytes : stackBytesFor(flags.ThreadStackSize));
  if (flags.DeepRecursion) thread.spareStack = SpareStack::create(state_->engine.heap().maxBytes());
  if (thread.spareStack) thread.stackLimit = thread.spareStack->limit();
  thread.pollLimit = thread.stackLimit;
  thread.guardCountdown = flags.FailGuardsEvery;
  thread.outer_ = currentThread;
  makeCurrent(&thread);

  const std::lock_guard lock(state_->worldLock);
  thread.listIndex_ = state_->attached.size();
  state_->attached.push_back(std::move(owned));
  thread.enterRunning();
  return thread;
}

void Threads::detach(Thread& thread) {
  while (!thread.heldLocks.empty()) tryExitMonitor(thread, thread.heldLocks.back());
  while (thread.criticalDepth > 0) state_->engine.criticalRegions().exit(thread);
  state_->engine.heap().retire(thread.buffer);
  putDown(thread, thread.outer_);

  const std::lock_guard lock(state_->worldLock);
  auto& attached = state_->attached;
  attached.back()->listIndex_ = thread.listIndex_;
  std::swap(attached[thread.listIndex_], attached.back());
  state_->detached.push_back(std::move(attached.back()));
  attached.pop_back();
}

Thread* Threads::pickUp(Thread& thread, size_t stackBytes) {
  Thread* outer = currentThread;
  makeCurrent(&thread);
  thread.enterRunning();
  if (stackBytes == 0) return outer;
  thread.outer_ = outer;
  const uintptr_t limit = claimStack(stackBytes);
  if (!thread.spareStack) setStackLimit(thread, limit);
  return outer;
}

void Threads::widenStack(Thread& thread) {
  const size_t wanted = stackBytesFor(thread.engine().flags().ThreadStackSize);
  if (thread.spareStack || reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - claimStack(SIZE_MAX) >= wanted)
    return;
  thread.spareStack = SpareStack::create(wanted);
  if (thread.spareStack) setStackLimit(thread, thread.spareStack->limit());
}

void Threads::putDown(Thread& thread, Thread* outer) {
  makeCurrent(outer);
  thread.enterStopped();
}

bool Threads::start(size_t stackBytes, std::function<void(Thread&)> body) {
  if (stackBytes == 0) stackBytes = stackBytesFor(state_->engine.flags().ThreadStackSize);
  auto* launch = new State::Launch{*this, stackBytes, std::move(body)};

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackBytes + kStackReserve + kStackOverhead);
  const std::lock_guard lock(state_->startedLock);
  pthread_t id;
  const bool started = pthread_create(&id, &attributes, State::run, launch) == 0;
  pthread_attr_destroy(&attributes);
  if (started)
    ++state_->startedCount;
  else
    delete launch;
  return started;
}

void Threads::stopAll(Thread& caller) {
  lockWhileStopped(caller, state_->worldLock).release(); // NOLINT(bugprone-unused-return-value): resumeAll unlocks it.
  state_->stopOthers();
}

void Threads::stopAll() {
  state_->worldLock.lock();
  state_->stopOthers();
}

void Threads::resumeAll() {
  for (const auto& thread : state_->attached) {
    thread->pollLimit = thread->stackLimit;
    if (thread->mustThrowAtPoll()) thread->requestPoll();
  }
  ++state_->resumptions;
  futexWakeAll(state_->resumptions);
  state_->worldLock.unlock();
}

void Threads::forEach(const std::function<void(Thread&)>& visit) {
  for (const auto& thread : state_->attached) visit(*thread);
}

uint64_t Threads::nextHashSeed() { return ++state_->hashSeeds; }

std::unique_lock<std::mutex> lockWhileStopped(Thread& thread, std::mutex& mutex) {
  std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock) {
    const StoppedScope stopped(thread);
    lock.lock();
  }
  return lock;
}

} // namespace hunch::runtime
