#include "optimizer/passes/RemoveDeadCode.h"

#include "optimizer/Compilation.h"

namespace hunch::optimizer {

using namespace ir;

void removeDeadCode(Compilation& compilation) { removeDeadNodes(compilation.graph); }

void removeDeadNodes(Graph& graph) {
  std::vector<bool> live(graph.nodeCount());
  std::vector<const Node*> pending;
  const auto keep = [&](const Node* node) {
    if (!node || live[node->id]) return;
    live[node->id] = true;
    pending.push_back(node);
  };
  for (const Block* block : graph.blocks)
    for (const Node* node : block->nodes)
      if (effectsOf(*node).mustStay) keep(node);
  while (!pending.empty()) {
    const Node* node = pending.back();
    pending.pop_back();
    for (const Node* input : node->inputs) keep(input);
    keep(node->state);
  }
  const auto isDead = [&](const Node* node) { return !live[node->id]; };
  for (Block* block : graph.blocks) {
    std::erase_if(block->phis, isDead);
    std::erase_if(block->nodes, isDead);
  }
}

} // namespace hunch::optimizer
