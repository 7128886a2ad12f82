#include "optimizer/passes/PeelLoops.h"

#include "optimizer/Compilation.h"
#include "optimizer/passes/CopyRegion.h"
#include "optimizer/passes/Loops.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr size_t kLargestPeeledLoop = 160;
constexpr unsigned kMostPeeledLoops = 4;
/// A loop must be this hot, beside the method's entry, for one test less to repay a copy of it.
constexpr double kHotIterations = 50;

bool isInvariant(const Loop& loop, const Node* value, unsigned depth = 0) {
  if (loop.isInvariant(value)) return true;
  const bool isRepeatable = (effectsOf(*value).isPure && !value->is(Op::CallLeaf)) ||
                            (value->is(Op::LoadField) && !loop.writes.mayChange(*value));
  return isRepeatable && depth < 4 &&
         llvm::all_of(value->inputs, [&](const Node* input) { return isInvariant(loop, input, depth + 1); });
}

bool repeatsATest(const Loop& loop, const Dominators& dominators) {
  for (const Block* block : loop.blocks) {
    if (!loop.alwaysRuns(block, dominators)) continue;
    const bool exits = llvm::any_of(block->successors, [&](const Block* next) { return !loop.members.contains(next); });
    for (const Node* node : block->nodes)
      if ((node->is(Op::Guard) || (node->is(Op::Branch) && exits)) && isInvariant(loop, node->inputs[0])) return true;
  }
  return false;
}

} // namespace

bool peelLoop(Compilation& compilation, const Loop& loop) {
  if (!compilation.flags.LoopPeeling || !loop.isInnermost || loop.nodeCount > kLargestPeeledLoop) return false;
  Block* first = copyRegion(compilation.graph, loop.blocks, loop.entry);
  first->nodes.erase(first->nodes.begin()); // The poll.
  return true;
}

void peelLoops(Compilation& compilation) {
  Graph& graph = compilation.graph;
  llvm::DenseSet<const Block*> peeled;
  while (peeled.size() < kMostPeeledLoops) {
    const Dominators dominators(graph);
    const std::vector<Loop> loops = findLoops(graph, dominators);
    const std::vector<double> frequencies = estimateFrequencies(graph, loops);
    const auto chosen = llvm::find_if(loops, [&](const Loop& loop) {
      return !loop.makesCalls && frequencies[loop.head->id] >= kHotIterations && !peeled.contains(loop.head) &&
             repeatsATest(loop, dominators) && peelLoop(compilation, loop);
    });
    if (chosen == loops.end()) return;
    peeled.insert(chosen->head);
    graph.orderBlocks();
  }
}

} // namespace hunch::optimizer
