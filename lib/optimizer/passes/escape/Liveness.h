#pragma once

#include "ir/Graph.h"

namespace hunch::optimizer {

/// Where the values are live that could refer to an object which the graph allocates. A state counts as a use.
class Liveness {
public:
  explicit Liveness(const ir::Graph& graph);

  /// Without the block's own phis.
  llvm::ArrayRef<ir::Node*> atStartOf(const ir::Block& block) const { return liveIn_[block.id]; }

private:
  std::vector<llvm::SmallVector<ir::Node*, 4>> liveIn_;
};

/// Visits the node's inputs, and the slots of its frames.
template <class Visit>
void forEachUse(const ir::Node& node, Visit visit) {
  for (const ir::Node* user = &node; user; user = user->state)
    for (ir::Node* value : user->inputs)
      if (value) visit(value);
}

} // namespace hunch::optimizer
