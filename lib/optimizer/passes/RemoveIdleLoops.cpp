#include "optimizer/passes/RemoveIdleLoops.h"

#include "optimizer/Compilation.h"
#include "optimizer/passes/Loops.h"
#include "optimizer/passes/RemoveDeadCode.h"
#include "optimizer/passes/SimplifyControlFlow.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

namespace {

using namespace ir;

/// Whether it does nothing but count to its end. `ending` has the heads of the loops that are known to end.
bool onlyCounts(const Loop& loop, const llvm::DenseSet<const Block*>& ending) {
  return llvm::all_of(loop.blocks, [&](const Block* block) {
    const auto staysAndEnds = [&](const Block* next) {
      return (block == loop.head || loop.members.contains(next)) && (next->id > block->id || ending.contains(next));
    };
    const auto isIdle = [](const Node* node) {
      return node->is(Op::Poll) || node->is(Op::Jump) || node->is(Op::Branch) || !effectsOf(*node).mustStay;
    };
    return llvm::all_of(block->successors, staysAndEnds) && llvm::all_of(block->nodes, isIdle);
  });
}

bool dependsOn(const Node* node, const Loop& loop) {
  if (!node) return false;
  if (!node->isFloating()) return !loop.isInvariant(node);
  return dependsOn(node->state, loop) ||
         llvm::any_of(node->inputs, [&](const Node* each) { return dependsOn(each, loop); });
}

bool isUsedAfter(const Graph& graph, const Loop& loop) {
  const auto uses = [&](const Node* user) {
    return dependsOn(user->state, loop) ||
           llvm::any_of(user->inputs, [&](const Node* each) { return dependsOn(each, loop); });
  };
  return llvm::any_of(graph.blocks, [&](const Block* block) {
    return !loop.members.contains(block) && (llvm::any_of(block->phis, uses) || llvm::any_of(block->nodes, uses));
  });
}

} // namespace

void removeIdleLoops(Compilation& compilation) {
  Graph& graph = compilation.graph;
  llvm::DenseSet<const Block*> ending;
  std::vector<std::pair<Block*, bool>> exits; ///< A head, and the condition that takes it out of its loop.
  for (const Loop& loop : findLoops(graph, Dominators(graph))) {
    const std::optional<Counter> counter = findCounter(loop);
    if (!counter || !counter->cannotWrap()) continue;
    ending.insert(loop.head);
    if (onlyCounts(loop, ending) && !isUsedAfter(graph, loop))
      exits.emplace_back(loop.head, loop.head->successors[0] != counter->body);
  }
  if (exits.empty()) return;
  for (const auto& [head, leaves] : exits) {
    head->terminator()->inputs[0] = graph.boolConstant(leaves);
    std::erase_if(head->nodes, [](const Node* node) { return node->is(Op::Poll); });
  }
  simplifyControlFlow(compilation);
  removeDeadCode(compilation);
}

} // namespace hunch::optimizer
