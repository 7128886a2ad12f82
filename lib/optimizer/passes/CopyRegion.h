#pragma once

#include "ir/Graph.h"

namespace hunch::optimizer {

/// Gives the edge from `source` a copy of the blocks that it leads into. The first of them dominates the others, and is
/// the only way in. Edges back to it go from the copy to the original. Returns the first block of the copy.
///
/// Assumes: `source` ends with a jump to that block, which has other predecessors.
/// Guarantees: SSA form, with phis where the two versions meet; some of them are redundant. The blocks are out of
/// order.
ir::Block* copyRegion(ir::Graph& graph, llvm::ArrayRef<ir::Block*> region, ir::Block* source);

} // namespace hunch::optimizer
