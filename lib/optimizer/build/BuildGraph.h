#pragma once
#include <vector>

namespace hunch::ir {
struct Node;
}

namespace hunch::optimizer {

struct Compilation;
class Scope;

/// Translates the method, with what it inlines, into the compilation's graph.
///
/// Assumes: the graph is empty.
/// Guarantees: the blocks are in order. It has Refine nodes, which no other pass expects.
void buildGraph(Compilation& compilation);

/// The arguments of the graph's method, when it is called. The object that its version is for is a constant.
std::vector<ir::Node*> loadParameters(Scope& root);

} // namespace hunch::optimizer
