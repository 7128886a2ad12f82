#pragma once

#include "optimizer/lower/Lowering.h"

namespace hunch::optimizer {

// The calling conventions: a method's entry and its return, and its calls of other methods and of the runtime.

/// A Parameter or an OsrSlot.
ir::Node* lowerParameter(Lowering& lowering, const ir::Node& node);
void lowerReturn(Lowering& lowering, const ir::Node& node, bool polls);
/// Whether the graph's returns must poll.
bool needsPollOnReturn(const ir::Graph& graph);

ir::Node* lowerInvoke(Lowering& lowering, const ir::Node& node);
void lowerTailInvoke(Lowering& lowering, const ir::Node& node, bool polls);
/// Calls a slow path on behalf of `node`, with that node's state if it has one.
ir::Node* callRuntime(Lowering& lowering, const ir::Node& node, const runtime::SlowPath& slowPath, ir::Type result,
                      llvm::ArrayRef<ir::Node*> arguments);

/// A Poll or a CheckStack.
void lowerPoll(Lowering& lowering, const ir::Node& node);

/// Waits for a lock that another thread holds.
void awaitMonitor(Lowering& lowering, const ir::Node& node, ir::Node* object);

} // namespace hunch::optimizer
