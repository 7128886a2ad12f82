#pragma once

#include "ir/Graph.h"

namespace hunch::ir {

/// Appends the state of `node` to the code's states. Returns the values that must be kept for it at run time, in the
/// order of its operands.
llvm::SmallVector<const Node*, 16> encodeState(const Node& node, runtime::CompiledCode& code);

/// Code with all that a lowered graph says of it, but no instructions or states yet.
std::unique_ptr<runtime::CompiledCode> startCode(const Graph& graph);

} // namespace hunch::ir
