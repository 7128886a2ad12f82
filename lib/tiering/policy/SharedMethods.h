#pragma once

#include <vector>

namespace hunch::runtime {
class Method;
class Thread;
} // namespace hunch::runtime

namespace hunch::tiering {

/// Marks the methods whose profiles mix callers that ought to be told apart. `method` is the thread's innermost, and
/// has just reported. Returns those that have become Sharing::Loop, which compiled code should stop calling.
std::vector<const runtime::Method*> findSharedMethods(runtime::Thread& thread, runtime::Method& method);

} // namespace hunch::tiering
