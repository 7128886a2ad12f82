#pragma once

#include "jdk/Guest.h"
#include "runtime/frames/StackTrace.h"

namespace hunch::jdk {

using runtime::StackTraceEntry;

/// Records the calling thread's stack in the throwable, leaving out the frames that are constructing it.
void fillInStackTrace(Thread& thread, const Handle& throwable);
std::vector<StackTraceEntry> recordedStackTrace(const Object* throwable);

/// As Platform::newEmergencyThrowable.
Object* newEmergencyThrowable(Thread& thread, std::string_view className, std::string_view message,
                              std::span<const StackTraceEntry> trace);

/// As Platform::summarizeInitializationFailure. It leaves no exception pending.
Object* summarizeInitializationFailure(Thread& thread, Object* thrown);

/// As Platform::detachTraces.
void detachTraces(Thread& thread, Object* throwable);

/// Why a NullPointerException was thrown, or null if the program constructed it.
Object* explainNullPointer(Thread& thread, Object* exception);

/// -2 in a native method, and -1 if the line is unknown.
int32_t lineOf(const StackTraceEntry& entry);

void fillStackTraceElement(Thread& thread, const Handle& element, const StackTraceEntry& entry);
void fillStackTraceElements(Thread& thread, const Handle& elements, const Handle& backtrace);
Array* newStackTraceElements(Thread& thread, std::span<const StackTraceEntry> trace);

/// The throwable with its stack and its causes, in standard UTF-8. It runs no guest code, so it works during start-up.
std::string describeThrowable(const Object* throwable);

} // namespace hunch::jdk
