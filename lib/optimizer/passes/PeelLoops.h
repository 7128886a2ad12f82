#pragma once

namespace hunch::optimizer {

struct Compilation;
struct Loop;

/// Compiles the first iteration of a small innermost loop apart, if each iteration repeats a test of what the loop does
/// not change. The first test then decides the others, with no bet.
///
/// Assumes: the blocks are in order.
/// Guarantees: they are again. The repeated tests are left for value numbering to remove.
void peelLoops(Compilation& compilation);

/// Peels this loop, unless it is large or has loops inside. Returns whether it did; the blocks are then out of order.
bool peelLoop(Compilation& compilation, const Loop& loop);

} // namespace hunch::optimizer
