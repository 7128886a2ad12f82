#pragma once

namespace hunch::ir {
class Graph;
}

namespace hunch::optimizer {

struct Compilation;

/// Removes each node that has no effect and that nothing with an effect uses, directly or through a state. An
/// allocation stays: removing one is escape analysis's to do and to report.
void removeDeadCode(Compilation& compilation);
/// The same for any graph, a lowered one too.
void removeDeadNodes(ir::Graph& graph);

} // namespace hunch::optimizer
