#pragma once

namespace hunch::ir {
class Graph;
}

namespace hunch::optimizer {

struct Compilation;

/// An inlined method that returns a truth value leaves a phi of constants, which its caller then tests. This sends each
/// such path straight to its side of that test. So `while (more())` becomes a counted loop, and what `equals` has
/// proved still holds after it.
///
/// Guarantees: the blocks are in order.
void threadJumps(Compilation& compilation);
/// The same for any graph, lowered or not.
void bypassDeciders(ir::Graph& graph);

} // namespace hunch::optimizer
