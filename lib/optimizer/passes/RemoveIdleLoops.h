#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Skips each nest of counted loops that has no effect, and computes nothing that is used after it. LLVM would keep it
/// for its polls.
///
/// Assumes: the blocks are in order.
/// Guarantees: the same, and the nest's blocks are gone.
void removeIdleLoops(Compilation& compilation);

} // namespace hunch::optimizer
