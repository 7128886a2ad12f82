#pragma once

#include "optimizer/lower/Lowering.h"

namespace hunch::optimizer {

/// A load of a field, of an element or of raw memory.
ir::Node* lowerLoad(Lowering& lowering, const ir::Node& node);
/// Likewise a store.
void lowerStore(Lowering& lowering, const ir::Node& node);
ir::Node* lowerExchange(Lowering& lowering, const ir::Node& node);
void lowerCopy(Lowering& lowering, const ir::Node& node);

} // namespace hunch::optimizer
