#pragma once

#include <vector>

namespace hunch::runtime {
class MethodVersion;
class Thread;
} // namespace hunch::runtime

namespace hunch::tiering {

/// Marks the methods whose profiles mix callers that ought to be told apart. `version` is the thread's innermost, and
/// has just reported. Returns the main versions of those that have become Sharing::Loop, which compiled code should
/// stop calling.
std::vector<const runtime::MethodVersion*> findSharedMethods(runtime::Thread& thread, runtime::MethodVersion& version);

} // namespace hunch::tiering
