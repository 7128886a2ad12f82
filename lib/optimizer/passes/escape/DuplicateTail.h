#pragma once

#include "optimizer/passes/escape/Walk.h"

namespace hunch::optimizer {

/// Gives the merge's rare path its own copy of the code that goes on using the objects, if that is short and has no
/// loop. Returns whether it did; the blocks are then out of order.
bool duplicateTail(ir::Graph& graph, const WastefulMerge& merge, const Liveness& liveness);

} // namespace hunch::optimizer
