#pragma once

#include "runtime/threads/Thread.h"

// Sleeping, parking and interrupts. The interrupt flag itself is the platform's. Objects may move while a thread
// blocks.
//
// A Running thread may wake another that is just detaching: a Thread's memory lasts until the next safepoint.
namespace hunch::runtime {

/// Thread.sleep. Returns false with an InterruptedException pending.
bool sleepThread(Thread& thread, Deadline deadline);

/// LockSupport.park: returns when unparked or interrupted, or at the deadline. Leaves the interrupt flag alone.
void parkThread(Thread& thread, Deadline deadline = kNoDeadline);
void unparkThread(Thread& target);

/// Wakes `target` from a sleep, a wait or a park. Set its interrupt flag first.
void interruptThread(Thread& target);

/// Sets GuestThread::status and tells the platform. The caller is Running.
void setStatus(Thread& thread, ThreadStatus status);

/// Publishes what a Running thread is about to block in, and on which monitor, for its lifetime.
class StatusScope {
public:
  StatusScope(Thread& thread, ThreadStatus status, Object* blockedOn = nullptr);
  StatusScope(const StatusScope&) = delete;
  StatusScope& operator=(const StatusScope&) = delete;
  ~StatusScope();

private:
  Thread& thread_;
};

} // namespace hunch::runtime
