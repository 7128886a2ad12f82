#pragma once

#include "runtime/coroutines/FrozenFrames.h"
#include "runtime/frames/Stack.h"

namespace hunch::runtime {

/// Visits the physical frames innermost first, frozen ones included, until `visit` returns false. Never collects.
void walkFrames(Stack stack, FrozenReferences references, llvm::function_ref<bool(const FrameView&)> visit);

} // namespace hunch::runtime
