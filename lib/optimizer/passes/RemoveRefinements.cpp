#include "optimizer/passes/RemoveRefinements.h"

#include "optimizer/Compilation.h"

namespace hunch::optimizer {

void removeRefinements(Compilation& compilation) {
  for (const ir::Block* block : compilation.graph.blocks)
    for (ir::Node* node : block->nodes)
      if (node->is(ir::Op::Refine)) node->replacement = node->inputs[0];
  compilation.graph.applyReplacements();
}

} // namespace hunch::optimizer
