#pragma once

#include "ir/Node.h"

namespace hunch::ir {

/// Appends the state of `node` to the code's states. Returns the values that must be kept for it at run time, in the
/// order of its operands.
llvm::SmallVector<const Node*, 16> encodeState(const Node& node, runtime::CompiledCode& code);

} // namespace hunch::ir
