#pragma once

#include "ir/Graph.h"

namespace hunch::optimizer {

/// By node id: the guard that the node only serves, or null. That is each guard itself, and whatever computes nothing
/// but conditions of guards, such as the load of an array's length for its range check. Frame states do not count as
/// users, since they cost no instruction.
std::vector<const ir::Node*> findGuardNodes(const ir::Graph& graph);

} // namespace hunch::optimizer
