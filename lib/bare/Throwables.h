#pragma once

#include "runtime/Value.h"
#include "runtime/frames/StackTrace.h"

#include <span>

namespace hunch::bare {

/// Records the thread's frames, without those that are constructing the throwable.
void fillInStackTrace(runtime::Thread& thread, runtime::Object* throwable);

/// Prints a throwable and its causes to standard error, in the JDK's form. Leaves pending what its toString throws.
void printStackTrace(runtime::Thread& thread, runtime::Object* throwable);

/// Takes the pending exception and prints it.
void reportUncaughtException(runtime::Thread& thread);

} // namespace hunch::bare
