#pragma once

#include "heap/full/MarkCompact.h"

namespace hunch::heap {

/// Marks all that the roots reach in the whole heap, settles the reference objects, and clears the weak and conditional
/// roots of the dead.
///
/// Assumes: the live map is empty.
/// Guarantees: no object has moved, and each RootGroup knows whether it was reached.
MarkCompactResult mark(Generations& generations, World& world, WorkerGang& gang, const ReferencePolicy& policy);

} // namespace hunch::heap
