#pragma once

#include "ir/Dominators.h"

#include <llvm/ADT/DenseSet.h>

#include <optional>

namespace hunch::optimizer {

/// A loop with one way in, which its head's poll guards.
struct Loop {
  ir::Block* head;
  ir::Block* entry;               ///< The predecessor of the head that is outside the loop.
  std::vector<ir::Block*> blocks; ///< In order, the head first.
  llvm::DenseSet<const ir::Block*> members;
  ir::Node* poll;
  bool isInnermost = true;
  bool makesCalls = false;

  bool isInvariant(const ir::Node* value) const { return !members.contains(value->block); }
  size_t entryIndex() const { return head->indexOfPredecessor(entry); }
  /// Whether every iteration that is completed runs the block.
  bool alwaysRuns(const ir::Block* block, const ir::Dominators& dominators) const;
};

/// Inner loops come before the loops around them. The blocks must be in order.
std::vector<Loop> findLoops(const ir::Graph& graph, const ir::Dominators& dominators);

/// An int that steps by a constant towards an invariant limit, and is tested against it in the loop's head.
struct Counter {
  ir::Node* phi;
  ir::Node* limit;
  int32_t stride;
  bool includesLimit; ///< The test is `<=` or `>=`.
  ir::Block* body;    ///< Where the head goes while the test holds.
};

std::optional<Counter> findCounter(const Loop& loop);

} // namespace hunch::optimizer
