#pragma once

#include "runtime/classes/MethodVersion.h"

namespace hunch::runtime {
class Thread;
}

namespace hunch::tiering {

/// Whether the thread is deep in a recursion of the version, from which few calls or none have returned. The profile
/// then says nothing of the way back.
bool isStillDescending(runtime::Thread& thread, runtime::MethodVersion& version);

} // namespace hunch::tiering
