#pragma once

#include "optimizer/lower/Lowering.h"

namespace hunch::optimizer {

// Each of these runs a sequence of lib/codegen, and calls the runtime where that declines.

/// A New, a NewYoung or a NewArray.
ir::Node* lowerAllocation(Lowering& lowering, const ir::Node& node);
ir::Node* lowerBox(Lowering& lowering, const ir::Node& node);
/// A Lock or an Unlock.
void lowerLocking(Lowering& lowering, const ir::Node& node);
ir::Node* lowerInstanceOf(Lowering& lowering, const ir::Node& node);
/// A CallLeaf of AcceptsElement.
ir::Node* lowerElementCheck(Lowering& lowering, const ir::Node& node);

} // namespace hunch::optimizer
