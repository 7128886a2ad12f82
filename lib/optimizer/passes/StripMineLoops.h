#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Takes the poll out of each innermost counted loop, which lets LLVM unroll and vectorize it. Unless the loop is known
/// to be short, it then runs in strips of bounded length inside a new loop that polls. A nest of loops that is short as
/// a whole loses all its polls. A loop keeps its poll if one iteration may take long, as a call or a bulk copy may.
///
/// Assumes and guarantees: the blocks are in order.
void stripMineLoops(Compilation& compilation);

} // namespace hunch::optimizer
