#pragma once

namespace hunch::ir {
class Graph;
}

namespace hunch::optimizer {

struct Compilation;

/// Turns branches and guards on constants into jumps and traps, drops what they cut off, removes phis that have only
/// one value, and joins blocks that follow one another.
///
/// Guarantees: the blocks are in order. Empty blocks stay, so no edge becomes critical.
void simplifyControlFlow(Compilation& compilation);
/// The same for any graph, lowered or not.
void simplifyBlocks(ir::Graph& graph);

} // namespace hunch::optimizer
