#include "optimizer/passes/escape/DuplicateTail.h"

#include "optimizer/passes/CopyRegion.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr size_t kLongestTail = 120;

/// Moves the nodes from `first` on into a new block.
void splitBlock(Graph& graph, Block& block, size_t first) {
  Block* rest = graph.newBlock();
  for (Node* node : llvm::drop_begin(block.nodes, first)) rest->append(node);
  block.nodes.resize(first);
  block.append(graph.newNode(Op::Jump, Type::Void));
  rest->successors = std::exchange(block.successors, {});
  rest->weights = std::exchange(block.weights, {});
  rest->cases = std::exchange(block.cases, {});
  for (Block* successor : rest->successors) successor->predecessors[successor->indexOfPredecessor(&block)] = rest;
  block.addSuccessor(rest);
}

} // namespace

bool duplicateTail(Graph& graph, const WastefulMerge& merge, const Liveness& liveness) {
  llvm::DenseSet<const Node*> values(merge.values.begin(), merge.values.end());
  const auto isWanted = [&](const Node* value) { return values.contains(value); };

  // The tail is every block in which one of the values is live, up to its last use there.
  std::vector<std::pair<Block*, size_t>> tail;
  llvm::DenseSet<const Block*> reached = {merge.block};
  size_t length = 0;
  for (Block* block : llvm::drop_begin(graph.blocks, merge.block->id)) {
    if (!reached.contains(block)) continue;
    size_t used = 0;
    for (const auto [index, node] : llvm::enumerate(block->nodes)) {
      // A call and the test of whether it threw stay together.
      if (node->is(Op::Threw) && used == index) used = index + 1;
      forEachUse(*node, [&](const Node* value) { used = isWanted(value) ? index + 1 : used; });
    }
    for (const Block* next : block->successors) {
      bool isLive = llvm::any_of(liveness.atStartOf(*next), isWanted);
      for (const Node* phi : next->phis) {
        if (!isWanted(phi->inputs[next->indexOfPredecessor(block)])) continue;
        values.insert(phi);
        isLive = true;
      }
      if (!isLive) continue;
      if (next->id <= block->id) return false;
      reached.insert(next);
      used = block->nodes.size();
    }
    length += used;
    if (length > kLongestTail) return false;
    tail.emplace_back(block, used);
  }

  // Later merges with other paths get their turn afterwards.
  std::vector<Block*> region;
  llvm::DenseSet<const Block*> whole;
  for (const auto& [block, used] : tail) {
    const auto isInside = [&](const Block* predecessor) { return whole.contains(predecessor); };
    if (block != merge.block && !llvm::all_of(block->predecessors, isInside)) continue;
    region.push_back(block);
    if (used + 1 < block->nodes.size() || (used < block->nodes.size() && block->successors.size() > 1))
      splitBlock(graph, *block, used);
    else
      whole.insert(block);
  }
  copyRegion(graph, region, merge.rarePredecessor);
  return true;
}

} // namespace hunch::optimizer
