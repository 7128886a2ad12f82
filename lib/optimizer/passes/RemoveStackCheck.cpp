#include "optimizer/passes/RemoveStackCheck.h"

#include "optimizer/Compilation.h"

namespace hunch::optimizer {

void removeStackCheck(Compilation& compilation) {
  if (compilation.graph.meter) return; // A draft also reports its heat there.
  for (const ir::Block* block : compilation.graph.blocks)
    for (const ir::Node* node : block->nodes)
      if (node->isInvoke() || effectsOf(*node).defersCollection()) return;
  std::erase_if(compilation.graph.entry()->nodes, [](const ir::Node* node) {
    return node->is(ir::Op::CheckStack) && node->as<ir::StackBytes>().bytes == 0;
  });
}

} // namespace hunch::optimizer
