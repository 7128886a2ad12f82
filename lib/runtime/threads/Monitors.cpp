// The mark word says whether an object is locked; Thread::heldLocks says by whom and how often. A lock is kInflated
// rather than kThinLocked when its owner must look in the MonitorTable for a thread to wake. Releasing a lock wakes one
// thread and hands nothing over: that thread competes again, and marks the lock for those still queued behind it.

#include "runtime/threads/Monitors.h"

#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/Processor.h"
#include "runtime/threads/Blocking.h"
#include "runtime/threads/MonitorTable.h"
#include "runtime/threads/Threads.h"

#include <algorithm>

namespace hunch::runtime {
namespace {

using heap::kInflated;
using heap::kLockMask;
using heap::kThinLocked;
using heap::kUnlocked;
using Place = Monitor::Entry::Place;

/// Each look at a lock takes its cache line from the owner, so the looks come ever further apart.
constexpr int kFirstPauses = 64;
constexpr int kLastPauses = 256;

/// Returns false if the lock is not in the state `from`.
bool changeLock(Object* object, uint32_t from, uint32_t to) {
  uint32_t seen = object->mark().load(std::memory_order_relaxed);
  while ((seen & kLockMask) == from)
    if (object->mark().compare_exchange_weak(seen, (seen & ~kLockMask) | to)) return true;
  return false;
}

void release(Thread& thread, Object* object) {
  if (changeLock(object, kThinLocked, kUnlocked)) [[likely]]
    return;
  MonitorTable& table = thread.engine().monitors();
  std::unique_lock lock(table.mutex());
  changeLock(object, kInflated, kUnlocked);
  Monitor* monitor = table.find(object);
  if (!monitor || monitor->entering.empty()) return;
  Monitor::Entry& next = *monitor->entering.front();
  Thread& successor = next.thread;
  monitor->entering.pop_front();
  next.place = Place::Nowhere;
  table.deflateIfIdle(*monitor);
  lock.unlock();
  successor.wakeup.unpark();
}

/// Takes the lock, or else sees to it that the thread is queued and will be woken.
bool acquireOrEnqueue(Monitor::Entry& entry, Object* object, bool atFront) {
  MonitorTable& table = entry.thread.engine().monitors();
  const std::lock_guard lock(table.mutex());
  if (entry.place == Place::Entering) return false;
  const Monitor* monitor = table.find(object);
  const bool othersAreQueued = monitor && !monitor->entering.empty();
  do {
    if (changeLock(object, kUnlocked, othersAreQueued ? kInflated : kThinLocked)) return true;
  } while (!changeLock(object, kThinLocked, kInflated) && !changeLock(object, kInflated, kInflated));
  auto& queue = table.inflate(object).entering;
  queue.insert(atFront ? queue.begin() : queue.end(), &entry);
  entry.place = Place::Entering;
  return false;
}

/// Blocks until the thread has the lock of its GuestThread::blockedOn.
void acquireBlocking(Monitor::Entry& entry) {
  Thread& thread = entry.thread;
  for (bool hasWaited = false; !acquireOrEnqueue(entry, thread.guest->blockedOn, hasWaited); hasWaited = true) {
    const StoppedScope stopped(thread);
    thread.wakeup.park();
  }
}

/// Returns false if a timeout or an interrupt came first, and then the thread is in no queue.
bool awaitNotification(Monitor::Entry& entry, Deadline deadline) {
  Thread& thread = entry.thread;
  MonitorTable& table = thread.engine().monitors();
  for (;;) {
    bool timedOut = false;
    {
      const StoppedScope stopped(thread);
      timedOut = !thread.wakeup.park(deadline);
    }
    const std::lock_guard lock(table.mutex());
    if (entry.place != Place::Waiting) return true;
    if (!timedOut && !thread.engine().platform().isInterrupted(thread)) continue;
    Monitor& monitor = *table.find(thread.guest->blockedOn);
    monitor.waiting.erase(std::ranges::find(monitor.waiting, &entry));
    entry.place = Place::Nowhere;
    table.deflateIfIdle(monitor);
    setStatus(thread, ThreadStatus::Blocked);
    return false;
  }
}

/// Gives up the lock, waits, and takes it again as often as it was held. Returns whether the thread was notified.
bool releaseAndWait(Thread& thread, Object* object, int64_t millis) {
  const StatusScope status(thread, millis == 0 ? ThreadStatus::Waiting : ThreadStatus::TimedWaiting, object);
  Monitor::Entry entry{thread, Place::Waiting};
  {
    MonitorTable& table = thread.engine().monitors();
    const std::lock_guard lock(table.mutex());
    table.inflate(object).waiting.push_back(&entry);
  }
  const size_t depth = thread.heldLocks.removeAll(object);
  release(thread, object);
  const bool notified = awaitNotification(entry, millis == 0 ? kNoDeadline : deadlineAfterMillis(millis));
  acquireBlocking(entry);
  for (size_t i = 0; i < depth; ++i) thread.heldLocks.push(thread.guest->blockedOn);
  return notified;
}

bool checkOwner(Thread& thread, Object* object) {
  if (holdsMonitor(thread, object)) return true;
  throwNew(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
  return false;
}

/// One step of SplitMix64.
uint64_t nextRandom(uint64_t& state) {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

} // namespace

bool holdsMonitor(Thread& thread, Object* object) { return thread.heldLocks.contains(object); }

bool tryEnterMonitor(Thread& thread, Object* object) {
  if (!changeLock(object, kUnlocked, kThinLocked) && !holdsMonitor(thread, object)) return false;
  thread.heldLocks.push(object);
  return true;
}

void enterMonitor(Thread& thread, Object* object) {
  if (tryEnterMonitor(thread, object)) return;
  for (int pauses = kFirstPauses; pauses <= kLastPauses; pauses *= 2) {
    for (int i = 0; i < pauses; ++i) relaxProcessor();
    if (tryEnterMonitor(thread, object)) return;
  }
  const StatusScope status(thread, ThreadStatus::Blocked, object);
  Monitor::Entry entry{thread};
  acquireBlocking(entry);
  thread.heldLocks.push(thread.guest->blockedOn);
}

bool tryExitMonitor(Thread& thread, Object* object) {
  if (!thread.heldLocks.removeLast(object)) return false;
  if (!holdsMonitor(thread, object)) release(thread, object);
  return true;
}

bool exitMonitor(Thread& thread, Object* object) {
  if (tryExitMonitor(thread, object)) return true;
  throwNew(thread, "java/lang/IllegalMonitorStateException");
  return false;
}

bool waitOnMonitor(Thread& thread, Object* object, int64_t millis) {
  if (millis < 0) {
    throwNew(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
    return false;
  }
  if (!checkOwner(thread, object)) return false;
  Platform& platform = thread.engine().platform();
  // A thread that was both notified and interrupted returns normally, so that the notification is not lost.
  if (!platform.isInterrupted(thread) && releaseAndWait(thread, object, millis)) return true;
  if (!platform.consumeInterrupt(thread)) return true;
  throwNew(thread, "java/lang/InterruptedException");
  return false;
}

bool notifyMonitor(Thread& thread, Object* object, bool all) {
  if (!checkOwner(thread, object)) return false;
  MonitorTable& table = thread.engine().monitors();
  const std::lock_guard lock(table.mutex());
  Monitor* monitor = table.find(object);
  if (!monitor || monitor->waiting.empty()) return true;
  // Waking them now would only have them block on the lock that this thread holds.
  do {
    Monitor::Entry& entry = *monitor->waiting.front();
    entry.place = Place::Entering;
    setStatus(entry.thread, ThreadStatus::Blocked);
    monitor->entering.splice(monitor->entering.end(), monitor->waiting, monitor->waiting.begin());
  } while (all && !monitor->waiting.empty());
  changeLock(object, kThinLocked, kInflated);
  return true;
}

int32_t identityHash(Thread& thread, Object* object) {
  if (const uint32_t hash = object->hash()) return static_cast<int32_t>(hash);
  // Seeded at first use, since compiler threads come and go with the flags but never hash.
  if (thread.guest->hashState == 0) {
    uint64_t seed = thread.engine().threads().nextHashSeed();
    thread.guest->hashState = nextRandom(seed);
  }
  return static_cast<int32_t>(object->ensureHash(static_cast<uint32_t>(nextRandom(thread.guest->hashState))));
}

} // namespace hunch::runtime
