#include "jdk/threads/StoppedThreads.h"

#include "jdk/Jvm.h"
#include "runtime/classes/Classes.h"
#include "runtime/coroutines/Coroutine.h"
#include "runtime/frames/Locals.h"
#include "runtime/threads/Threads.h"

namespace hunch::jdk {

namespace {

constexpr std::string_view kSynchronizer = "java/util/concurrent/locks/AbstractOwnableSynchronizer";

using runtime::ThreadStatus;

} // namespace

StoppedThreads::StoppedThreads(Thread& caller)
    : caller_(caller), locals_(javaThreadOf(caller).locals), mark_(locals_.mark()) {
  caller.engine().threads().stopAll(caller);
  threads_ = jvm().threads.list();
}

StoppedThreads::~StoppedThreads() {
  resume();
  locals_.release(mark_);
}

void StoppedThreads::resume() {
  if (std::exchange(isStopped_, false)) caller_.engine().threads().resumeAll();
}

LockedStack StoppedThreads::describe(runtime::Stack stack, std::vector<Object*> held, Object* awaited) {
  LockedStack result;
  if (held.empty() && !awaited) {
    result.trace = runtime::captureWholeStack(stack);
  } else {
    runtime::walkLocals(stack, [&](const runtime::Locals& frame) {
      for (Object* lock : frame.locks()) {
        const auto entry = std::ranges::find(held, lock);
        if (entry == held.end() && lock != awaited) continue;
        if (entry != held.end()) held.erase(entry);
        result.locks.push_back({keep(lock), static_cast<int32_t>(result.trace.size())});
      }
      if (runtime::isShown(*frame.at.method)) result.trace.push_back(frame.at);
      return true;
    });
  }
  for (Object* lock : held) result.locks.push_back({keep(lock), -1});
  for (const StackTraceEntry& entry : result.trace) classes_.add(*entry.method->holder);
  return result;
}

LockedStack StoppedThreads::describe(Thread& thread, bool isMounted) {
  if (!isMounted && runtime::runsVirtualThread(thread)) return describe(runtime::Stack::ofCarrier(thread), {}, nullptr);
  // One that has been notified is blocked, and its frames have entered the monitor all the same.
  const std::vector<StackTraceEntry> top = runtime::captureStackTrace(thread);
  const bool isInWait = !top.empty() && top.front().method->holder == &thread.engine().objectClass();
  return describe(thread, {thread.heldLocks.begin(), thread.heldLocks.end()},
                  isInWait ? thread.guest->blockedOn : nullptr);
}

Object* StoppedThreads::obstacleOf(const Thread& thread) {
  return thread.guest->blockedOn ? thread.guest->blockedOn : known::threadParkBlocker.get(thread.guest->current);
}

Thread* StoppedThreads::ownerOfObstacle(const Thread& waiter) const {
  const Object* obstacle = obstacleOf(waiter);
  if (!obstacle || (!waiter.guest->blockedOn && !extendsBootClass(classOf(obstacle), kSynchronizer))) return nullptr;
  const auto owns = [&](const Thread* each) {
    return waiter.guest->blockedOn ? each->heldLocks.contains(obstacle)
                                   : known::synchronizerOwner.get(obstacle) == each->guest->current;
  };
  const auto owner = std::ranges::find_if(threads_, owns);
  return owner == threads_.end() ? nullptr : *owner;
}

const std::vector<Object*>& StoppedThreads::synchronizersOf(const Thread& thread) {
  if (!synchronizers_) {
    synchronizers_.emplace();
    if (const Class* type = runtime::findLoadedClass(thread.engine().bootLoader(), kSynchronizer))
      thread.engine().heap().forEachObject([&](Object* object) {
        if (const Object* owner = classOf(object).isSubtypeOf(*type) ? known::synchronizerOwner.get(object) : nullptr)
          (*synchronizers_)[owner].push_back(object);
      });
  }
  return (*synchronizers_)[thread.guest->object];
}

std::vector<std::vector<Thread*>> StoppedThreads::findDeadlocks(bool countsSynchronizers) const {
  const auto awaitedBy = [&](const Thread& thread) {
    const runtime::GuestThread& guest = *thread.guest;
    const bool isStuck = guest.status == ThreadStatus::Blocked ||
                         (countsSynchronizers && !guest.blockedOn && guest.status != ThreadStatus::Runnable);
    return isStuck ? ownerOfObstacle(thread) : nullptr;
  };
  std::vector<std::vector<Thread*>> cycles;
  std::set<const Thread*> seen;
  for (Thread* next : threads_) {
    std::vector<Thread*> path;
    for (; next && seen.insert(next).second; next = awaitedBy(*next)) path.push_back(next);
    if (const auto start = std::ranges::find(path, next); start != path.end()) cycles.emplace_back(start, path.end());
  }
  return cycles;
}

} // namespace hunch::jdk
