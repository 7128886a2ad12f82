#pragma once

#include "optimizer/lower/Lowering.h"

namespace hunch::optimizer {

/// A guard becomes a branch to a call of the trap stub, with the guard's state.
void lowerGuard(Lowering& lowering, const ir::Node& guard);
/// Ends the block with that call.
void lowerTrap(Lowering& lowering, const ir::Node& node, uint32_t sweepSite = ir::CallForm::kNoSweepSite);

} // namespace hunch::optimizer
