#pragma once

#include "heap/Generations.h"
#include "heap/tracing/WorkerGang.h"

namespace hunch::heap {

/// Moves every live object to its place in the old space, and updates the references in it.
///
/// Assumes: the live map has planned the old space, then the survivors, then eden.
void slide(Generations& generations, WorkerGang& gang);

} // namespace hunch::heap
