#include "optimizer/lower/GuardNodes.h"
#include "runtime/code/SlowPaths.h"

namespace hunch::optimizer {

using namespace ir;

std::vector<const Node*> findGuardNodes(const Graph& graph) {
  std::vector<const Node*> guards(graph.nodeCount());
  std::vector<bool> servesProgram(graph.nodeCount());
  for (const Block* block : graph.blocks)
    for (const Node* phi : block->phis)
      for (const Node* input : phi->inputs) servesProgram[input->id] = true;

  // Apart from phis, a node's users all come after it.
  for (const Block* block : llvm::reverse(graph.blocks)) {
    for (const Node* node : llvm::reverse(block->nodes)) {
      const Effects effects = effectsOf(*node);
      // The program's own loads would be there without any guard, even if only a pruned branch reads them.
      const bool onlyComputes =
          effects.isPure || (node->is(Op::CallLeaf) && &node->helper() == &runtime::kAcceptsElement);
      const Node*& guard = guards[node->id];
      if (node->is(Op::Guard))
        guard = node;
      else if (servesProgram[node->id] || !onlyComputes)
        guard = nullptr;
      for (const Node* input : node->inputs) {
        if (guard)
          guards[input->id] = guard;
        else
          servesProgram[input->id] = true;
      }
    }
  }
  return guards;
}

} // namespace hunch::optimizer
