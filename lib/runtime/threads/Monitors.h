#pragma once

#include "runtime/threads/Thread.h"

// An object is never null here. What returns false has left an exception pending, unless it says otherwise.
namespace hunch::runtime {

/// Never blocks, collects or throws. Returns false if enterMonitor is needed, which is never so for an object that no
/// other thread has seen.
bool tryEnterMonitor(Thread& thread, Object* object);
/// Likewise, but it tries for a moment.
bool spinForMonitor(Thread& thread, Object* object);
/// May block, and objects may then move. Cannot fail.
void enterMonitor(Thread& thread, Object* object);

/// Never reaches a safepoint or throws. Returns false, having done nothing, if the thread does not hold the lock.
bool tryExitMonitor(Thread& thread, Object* object);
bool exitMonitor(Thread& thread, Object* object);

bool holdsMonitor(Thread& thread, Object* object);

/// Waits until notified, interrupted or `millis` have passed; 0 means no limit.
bool waitOnMonitor(Thread& thread, Object* object, int64_t millis);
/// Ends a wait that was not notified: turns an interrupt into an InterruptedException.
bool checkInterrupt(Thread& thread);
bool notifyMonitor(Thread& thread, Object* object, bool all);

/// The same from run to run and in every tier, for a program that is itself deterministic. Never collects.
int32_t identityHash(Thread& thread, Object* object);

} // namespace hunch::runtime
