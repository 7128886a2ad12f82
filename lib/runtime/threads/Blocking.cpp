#include "runtime/threads/Blocking.h"

#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"

#include <sched.h>

namespace hunch::runtime {

void setStatus(Thread& thread, ThreadStatus status) {
  thread.guest->status.store(status, std::memory_order_release);
  thread.engine().platform().threadStatusChanged(thread);
}

StatusScope::StatusScope(Thread& thread, ThreadStatus status, Object* blockedOn) : thread_(thread) {
  thread.guest->blockedOn = blockedOn;
  setStatus(thread, status);
}

StatusScope::~StatusScope() {
  thread_.guest->blockedOn = nullptr;
  setStatus(thread_, ThreadStatus::Runnable);
}

namespace {

/// Returns false if an interrupt, now consumed, ended the sleep.
bool sleepUntil(Thread& thread, Deadline deadline) {
  const StatusScope status(thread, ThreadStatus::Sleeping);
  while (!thread.engine().platform().consumeInterrupt(thread)) {
    if (std::chrono::steady_clock::now() >= deadline) return true;
    const StoppedScope stopped(thread);
    thread.wakeup.park(deadline);
  }
  return false;
}

} // namespace

bool sleepThread(Thread& thread, Deadline deadline) {
  if (deadline <= std::chrono::steady_clock::now()) {
    const StoppedScope stopped(thread);
    sched_yield();
  }
  if (sleepUntil(thread, deadline)) return true;
  throwNew(thread, "java/lang/InterruptedException", "sleep interrupted");
  return false;
}

void parkThread(Thread& thread, Deadline deadline) {
  if (thread.guest->permit.tryPark() || thread.engine().platform().isInterrupted(thread)) return;
  const StatusScope status(thread, deadline == kNoDeadline ? ThreadStatus::Parked : ThreadStatus::TimedParked);
  const StoppedScope stopped(thread);
  thread.guest->permit.park(deadline);
}

void unparkThread(Thread& target) { target.guest->permit.unpark(); }

void interruptThread(Thread& target) {
  target.wakeup.unpark();
  target.guest->permit.unpark();
}

} // namespace hunch::runtime
