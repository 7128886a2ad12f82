#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Keeps a lock that is released only to be taken again, where nothing in between could trap or reach a safepoint.
///
/// Assumes: the blocks are in order, and a call leaves the locks of its caller alone.
/// Guarantees: control flow is unchanged, and so are the locks that are held wherever there is a state.
void coarsenLocks(Compilation& compilation);

} // namespace hunch::optimizer
