#include "optimizer/passes/CoarsenLocks.h"

#include "optimizer/Compilation.h"

#include <llvm/ADT/DenseSet.h>

namespace hunch::optimizer {

using namespace ir;

namespace {

using Held = llvm::SmallVector<const Node*, 4>;

/// The unlocks that cannot throw, since the same value was locked on every way to them.
llvm::DenseSet<const Node*> findSafeUnlocks(const Graph& graph) {
  llvm::DenseSet<const Node*> safe;
  std::vector<Held> atStart(graph.blocks.size());
  std::vector<bool> isReached(graph.blocks.size());
  for (const Block* block : graph.blocks) {
    Held held = atStart[block->id];
    for (const Node* node : block->nodes) {
      if (node->is(Op::Lock)) held.push_back(node->inputs[0]);
      if (!node->is(Op::Unlock)) continue;
      if (!held.empty() && held.back() == node->inputs[0]) {
        safe.insert(node);
        held.pop_back();
      } else {
        held.clear(); // It may be any of them, by another name.
      }
    }
    for (const Block* next : block->successors) {
      Held& known = atStart[next->id];
      if (!isReached[next->id]) known = held;
      isReached[next->id] = true;
      if (known == held || known.empty()) continue;
      if (next->id <= block->id) return {};
      known.clear();
    }
  }
  return safe;
}

} // namespace

void coarsenLocks(Compilation& compilation) {
  const llvm::DenseSet<const Node*> safe = findSafeUnlocks(compilation.graph);
  for (Block* block : compilation.graph.blocks) {
    llvm::DenseSet<const Node*> removed;
    const Node* unlock = nullptr;
    for (const Node* node : block->nodes) {
      if (unlock && node->is(Op::Lock) && node->inputs[0] == unlock->inputs[0])
        removed.insert_range(std::array{unlock, node});
      if (node->state)
        unlock = safe.contains(node) && node->onException != runtime::ExceptionMode::Catch ? node : nullptr;
    }
    std::erase_if(block->nodes, [&](const Node* node) { return removed.contains(node); });
  }
}

} // namespace hunch::optimizer
