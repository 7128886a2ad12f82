#pragma once

#include "runtime/Value.h"
#include "runtime/frames/StackTrace.h"
#include <span>

// A backtrace is a stack trace as a throwable keeps it: a long[] with the method and the bci of each frame. If some of
// the methods can be unloaded, it is an Object[] of that array and of mirrors that keep them alive.
namespace hunch::runtime {

/// `trace` is of the calling thread. Null, with no exception pending, if the heap has no room. `startsBelowHidden` says
/// that the first frame is not where the exception came from.
Object* tryNewBacktrace(Thread& thread, std::span<const StackTraceEntry> trace, bool startsBelowHidden = false);

/// For an emergency: never collects and never fails.
Object* newBacktraceWithoutCollecting(Thread& thread, std::span<const StackTraceEntry> trace);

/// Null gives no frames. The methods stay alive for as long as the backtrace does.
std::vector<StackTraceEntry> readBacktrace(const Object* backtrace);

bool startsBelowHiddenFrame(const Object& backtrace);
bool keepsClassesAlive(const Object& backtrace);

} // namespace hunch::runtime
