#pragma once

#include "ir/Node.h"

namespace hunch::backend {

/// Appends the state of `node` to the code's states. Returns the values that must be kept for it at run time, in the
/// order of its operands.
llvm::SmallVector<const ir::Node*, 16> encodeState(const ir::Node& node, runtime::CompiledCode& code);

} // namespace hunch::backend
