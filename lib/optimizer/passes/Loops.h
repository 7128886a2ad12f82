#pragma once

#include "ir/Dominators.h"

#include <llvm/ADT/DenseSet.h>

#include <optional>

namespace hunch::optimizer {

/// The memory that some nodes may change.
class Writes {
public:
  void add(const ir::Region& region);
  /// `access` is a load or a store of a field or an element.
  bool mayChange(const ir::Node& access) const;

private:
  llvm::DenseSet<const runtime::Field*> fields_; ///< Apart, since there may be many.
  llvm::SmallVector<ir::Region, 2> others_;
};

/// A loop with one way in, which its head's poll guards.
struct Loop {
  ir::Block* head;
  ir::Block* entry;               ///< The predecessor of the head that is outside the loop.
  std::vector<ir::Block*> blocks; ///< In order, the head first.
  llvm::DenseSet<const ir::Block*> members;
  ir::Node* poll;
  bool isInnermost = true;
  bool makesCalls = false;
  bool defersCollections = false;
  size_t nodeCount = 0;
  Writes writes;

  bool isInvariant(const ir::Node* value) const { return !members.contains(value->block); }
  size_t entryIndex() const { return head->indexOfPredecessor(entry); }
  /// Whether every iteration that is completed runs the block.
  bool alwaysRuns(const ir::Block* block, const ir::Dominators& dominators) const;
};

/// Inner loops come before the loops around them. The blocks must be in order.
std::vector<Loop> findLoops(const ir::Graph& graph, const ir::Dominators& dominators);

/// How often each block runs for each run of the entry, by the weights of the branches. Indexed by block id.
std::vector<double> estimateFrequencies(const ir::Graph& graph, llvm::ArrayRef<Loop> loops);

/// An int or a long that steps by a constant towards an invariant limit, and is tested against it in the loop's head.
struct Counter {
  ir::Node* phi;
  ir::Node* limit;
  int32_t stride;
  bool includesLimit; ///< The test is `<=` or `>=`.
  ir::Block* body;    ///< Where the head goes while the test holds.

  /// The value that is `steps` strides short of wrapping around.
  int64_t shortOfWrapping(int64_t steps) const;
  /// Whether it is sure to pass its limit before it wraps around.
  bool cannotWrap() const;
};

std::optional<Counter> findCounter(const Loop& loop);

} // namespace hunch::optimizer
