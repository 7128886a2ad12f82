#pragma once

#include "ir/Graph.h"

namespace hunch::ir {

/// The dominator tree of a graph whose blocks are in order.
class Dominators {
public:
  explicit Dominators(const Graph& graph);

  llvm::ArrayRef<Block*> childrenOf(const Block* block) const { return children_[block->id]; }

  /// Every block dominates itself.
  bool dominates(const Block* above, const Block* below) const {
    return first_[below->id] - first_[above->id] < size_[above->id];
  }

private:
  std::vector<llvm::SmallVector<Block*, 2>> children_;
  std::vector<uint32_t> first_; ///< A block's place in a preorder walk of the tree.
  std::vector<uint32_t> size_;  ///< The blocks in its subtree.
};

} // namespace hunch::ir
