#pragma once

#include "runtime/threads/MonitorTable.h"

// The steps of locking and waiting that never block or reach a safepoint. A thread that blocks and a virtual thread
// that unmounts take the same ones. The caller is Running.
namespace hunch::runtime {

/// Returns false if the lock is not in the state `from`.
inline bool changeLock(Object* object, uint32_t from, uint32_t to) {
  uint32_t seen = object->mark().load(std::memory_order_relaxed);
  while ((seen & heap::kLockMask) == from)
    if (object->mark().compare_exchange_weak(seen, (seen & ~heap::kLockMask) | to)) return true;
  return false;
}

/// Unlocks an object that is no longer in Thread::heldLocks, and wakes a successor.
void releaseLock(Thread& thread, Object* object);

/// Takes the lock, or else sees to it that the entry is queued and will be woken. It leaves Thread::heldLocks alone.
bool acquireOrEnqueue(Thread& thread, Monitor::Entry& entry, Object* object, bool atFront);

/// Queues the entry for a notification, and gives up the lock. Returns how often the thread held it.
size_t startWaiting(Thread& thread, Monitor::Entry& entry, Object* object);

bool isNotified(Thread& thread, const Monitor::Entry& entry);

/// Takes the entry out of that queue. Returns false if a notification came first.
bool stopWaiting(Thread& thread, Monitor::Entry& entry, Object* object);

/// Has one waiting thread, or all, compete for the lock, which the caller holds.
void notifyWaiting(Thread& thread, Object* object, bool all);

} // namespace hunch::runtime
