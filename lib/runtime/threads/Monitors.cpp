
#include "runtime/threads/Monitors.h"

#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/Processor.h"
#include "runtime/threads/Blocking.h"
#include "runtime/threads/MonitorQueues.h"
#include "runtime/threads/Threads.h"

#include <algorithm>

namespace hunch::runtime {
namespace {

using heap::kThinLocked;
using heap::kUnlocked;

/// Each look at a lock takes its cache line from the owner, so the looks come ever further apart.
constexpr int kFirstPauses = 64;
constexpr int kLastPauses = 256;

/// Blocks until the thread has the lock of its GuestThread::blockedOn.
void acquireBlocking(Thread& thread, Monitor::Entry& entry) {
  for (bool hasWaited = false; !acquireOrEnqueue(thread, entry, thread.guest->blockedOn, hasWaited); hasWaited = true) {
    const StoppedScope stopped(thread);
    thread.wakeup.park();
  }
}

/// Returns false if a timeout or an interrupt came first, and then the thread is in no queue.
bool awaitNotification(Thread& thread, Monitor::Entry& entry, Deadline deadline) {
  for (bool timedOut = false; !timedOut && !thread.engine().platform().isInterrupted(thread);) {
    {
      const StoppedScope stopped(thread);
      timedOut = !thread.wakeup.park(deadline);
    }
    if (isNotified(thread, entry)) return true;
  }
  if (!stopWaiting(thread, entry, thread.guest->blockedOn)) return true;
  setStatus(thread, ThreadStatus::Blocked);
  return false;
}

/// Gives up the lock, waits, and takes it again as often as it was held. Returns whether the thread was notified.
bool releaseAndWait(Thread& thread, Object* object, int64_t millis) {
  const StatusScope status(thread, millis == 0 ? ThreadStatus::Waiting : ThreadStatus::TimedWaiting, object);
  Monitor::Entry entry{&thread};
  const size_t depth = startWaiting(thread, entry, object);
  const bool notified = awaitNotification(thread, entry, millis == 0 ? kNoDeadline : deadlineAfterMillis(millis));
  acquireBlocking(thread, entry);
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
  if (changeLock(object, kUnlocked, kThinLocked))
    thread.heldLocks.pushFirst(object);
  else if (holdsMonitor(thread, object))
    thread.heldLocks.pushAgain(object);
  else
    return false;
  return true;
}

bool spinForMonitor(Thread& thread, Object* object) {
  for (int pauses = kFirstPauses; !tryEnterMonitor(thread, object); pauses *= 2) {
    if (pauses > kLastPauses) return false;
    for (int i = 0; i < pauses; ++i) relaxProcessor();
  }
  return true;
}

void enterMonitor(Thread& thread, Object* object) {
  if (spinForMonitor(thread, object)) return;
  const StatusScope status(thread, ThreadStatus::Blocked, object);
  Monitor::Entry entry{&thread};
  acquireBlocking(thread, entry);
  thread.heldLocks.pushFirst(thread.guest->blockedOn);
}

bool tryExitMonitor(Thread& thread, Object* object) {
  const LockStack::Removal removal = thread.heldLocks.removeLast(object);
  if (removal == LockStack::Removal::Gone) releaseLock(thread, object);
  return removal != LockStack::Removal::Absent;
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
  // A thread that was both notified and interrupted returns normally, so that the notification is not lost.
  if (!thread.engine().platform().isInterrupted(thread) && releaseAndWait(thread, object, millis)) return true;
  return checkInterrupt(thread);
}

bool checkInterrupt(Thread& thread) {
  if (!thread.engine().platform().consumeInterrupt(thread)) return true;
  throwNew(thread, "java/lang/InterruptedException");
  return false;
}

bool notifyMonitor(Thread& thread, Object* object, bool all) {
  if (!checkOwner(thread, object)) return false;
  notifyWaiting(thread, object, all);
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
