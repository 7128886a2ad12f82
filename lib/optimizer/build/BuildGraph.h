#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Translates the method, with what it inlines, into the compilation's graph.
///
/// Assumes: the graph is empty.
/// Guarantees: the blocks are in order. It has Refine nodes, which no other pass expects.
void buildGraph(Compilation& compilation);

} // namespace hunch::optimizer
