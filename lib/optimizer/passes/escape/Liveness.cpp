#include "optimizer/passes/escape/Liveness.h"

#include <llvm/ADT/MapVector.h>

namespace hunch::optimizer {

using namespace ir;

Liveness::Liveness(const Graph& graph) : liveIn_(graph.blocks.size()) {
  llvm::MapVector<Node*, llvm::SmallVector<const Block*, 4>> usesOf;
  for (const Block* block : graph.blocks) {
    for (Node* phi : block->phis)
      if (llvm::any_of(phi->inputs, [&](Node* input) { return usesOf.contains(input); })) usesOf[phi];
    for (Node* node : block->nodes) {
      const bool loads = (node->is(Op::LoadField) || node->is(Op::LoadElement)) && !node->inputs.empty();
      if (effectsOf(*node).allocates || (loads && node->result == Type::Ref && usesOf.contains(node->inputs[0])))
        usesOf[node];
    }
  }
  const auto noteUse = [&](Node* value, const Block* block) {
    auto* const found = value->result == Type::Ref ? usesOf.find(value) : usesOf.end();
    if (found != usesOf.end() && (found->second.empty() || found->second.back() != block))
      found->second.push_back(block);
  };
  for (const Block* block : graph.blocks) {
    for (const Node* phi : block->phis)
      for (const auto [input, predecessor] : llvm::zip(phi->inputs, block->predecessors)) noteUse(input, predecessor);
    for (const Node* node : block->nodes) forEachUse(*node, [&](Node* value) { noteUse(value, block); });
  }
  for (auto& [value, pending] : usesOf) {
    while (!pending.empty()) {
      const Block* block = pending.pop_back_val();
      auto& live = liveIn_[block->id];
      if (block == value->block || (!live.empty() && live.back() == value)) continue;
      live.push_back(value);
      llvm::append_range(pending, block->predecessors);
    }
  }
}

} // namespace hunch::optimizer
