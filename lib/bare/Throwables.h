#pragma once

#include "runtime/Value.h"
#include "runtime/frames/StackTrace.h"

#include <span>

namespace hunch::bare {

/// A throwable keeps its trace in a long[], with a method and a bci for each frame.
inline constexpr size_t kLongsPerFrame = 2;

/// Fills `frames`, which has the right length, and makes it the throwable's trace. Never collects.
void storeTrace(runtime::Thread& thread, runtime::Object* throwable, runtime::Array* frames,
                std::span<const runtime::StackTraceEntry> trace);

/// The reverse, where `frames` may be null.
std::vector<runtime::StackTraceEntry> loadTrace(runtime::Object* frames);

/// Records the thread's frames, without those that are constructing the throwable.
void fillInStackTrace(runtime::Thread& thread, runtime::Object* throwable);

/// Prints a throwable and its causes to standard error, in the JDK's form. Leaves pending what its toString throws.
void printStackTrace(runtime::Thread& thread, runtime::Object* throwable);

/// Takes the pending exception and prints it.
void reportUncaughtException(runtime::Thread& thread);

} // namespace hunch::bare
