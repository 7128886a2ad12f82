// The mark word says whether an object is locked; Thread::heldLocks says by whom and how often. A lock is kInflated
// rather than kThinLocked when its owner must look in the MonitorTable for a thread to wake. Releasing a lock wakes a
// thread and hands nothing over: that thread competes again, and marks the lock for those still queued behind it.
#include "runtime/threads/MonitorQueues.h"

#include "runtime/Engine.h"
#include "runtime/Platform.h"
#include "runtime/threads/Blocking.h"

namespace hunch::runtime {

namespace {

using heap::kInflated;
using heap::kThinLocked;
using heap::kUnlocked;
using Place = Monitor::Entry::Place;

/// Returns a copy, since the entry's own thread may go on once the table is unlocked.
Monitor::Entry takeFirst(std::list<Monitor::Entry*>& queue) {
  if (queue.empty()) return {};
  Monitor::Entry& first = *queue.front();
  queue.pop_front();
  first.place = Place::Nowhere;
  return first;
}

} // namespace

void releaseLock(Thread& thread, Object* object) {
  if (changeLock(object, kThinLocked, kUnlocked)) [[likely]]
    return;
  MonitorTable& table = thread.engine().monitors();
  std::unique_lock lock(table.mutex());
  changeLock(object, kInflated, kUnlocked);
  Monitor* monitor = table.find(object);
  if (!monitor) return;
  Thread* blocked = takeFirst(monitor->entering).thread;
  Object* unmounted = takeFirst(monitor->enteringUnmounted).virtualThread;
  table.deflateIfIdle(*monitor);
  lock.unlock();
  if (blocked) blocked->wakeup.unpark();
  if (unmounted) thread.engine().platform().unblockVirtualThread(unmounted);
}

bool acquireOrEnqueue(Thread& thread, Monitor::Entry& entry, Object* object, bool atFront) {
  MonitorTable& table = thread.engine().monitors();
  const std::lock_guard lock(table.mutex());
  if (entry.place == Place::Entering) return false;
  const Monitor* monitor = table.find(object);
  const bool othersAreQueued = monitor && monitor->hasContenders();
  do {
    if (changeLock(object, kUnlocked, othersAreQueued ? kInflated : kThinLocked)) return true;
  } while (!changeLock(object, kThinLocked, kInflated) && !changeLock(object, kInflated, kInflated));
  if (!entry.thread) entry.virtualThread = thread.guest->current;
  auto& queue = table.inflate(object).enteringQueueOf(entry);
  queue.insert(atFront ? queue.begin() : queue.end(), &entry);
  entry.place = Place::Entering;
  return false;
}

size_t startWaiting(Thread& thread, Monitor::Entry& entry, Object* object) {
  {
    MonitorTable& table = thread.engine().monitors();
    const std::lock_guard lock(table.mutex());
    if (!entry.thread) entry.virtualThread = thread.guest->current;
    auto& queue = table.inflate(object).waiting;
    entry.amongWaiting = queue.insert(queue.end(), &entry);
    entry.place = Place::Waiting;
  }
  const size_t depth = thread.heldLocks.removeAll(object);
  releaseLock(thread, object);
  return depth;
}

bool isNotified(Thread& thread, const Monitor::Entry& entry) {
  const std::lock_guard lock(thread.engine().monitors().mutex());
  return entry.place != Place::Waiting;
}

bool stopWaiting(Thread& thread, Monitor::Entry& entry, Object* object) {
  MonitorTable& table = thread.engine().monitors();
  const std::lock_guard lock(table.mutex());
  if (entry.place != Place::Waiting) return false;
  Monitor& monitor = *table.find(object);
  monitor.waiting.erase(entry.amongWaiting);
  entry.place = Place::Nowhere;
  table.deflateIfIdle(monitor);
  return true;
}

void notifyWaiting(Thread& thread, Object* object, bool all) {
  MonitorTable& table = thread.engine().monitors();
  const std::lock_guard lock(table.mutex());
  Monitor* monitor = table.find(object);
  if (!monitor || monitor->waiting.empty()) return;
  // Waking them now would only have them block on the lock that this thread holds.
  do {
    Monitor::Entry& entry = *monitor->waiting.front();
    entry.place = Place::Entering;
    if (entry.thread)
      setStatus(*entry.thread, ThreadStatus::Blocked);
    else
      thread.engine().platform().notifyVirtualThread(entry.virtualThread);
    auto& queue = monitor->enteringQueueOf(entry);
    queue.splice(queue.end(), monitor->waiting, monitor->waiting.begin());
  } while (all && !monitor->waiting.empty());
  changeLock(object, kThinLocked, kInflated);
}

} // namespace hunch::runtime
