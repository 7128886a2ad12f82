#include "draft/BlockOrder.h"

#include <numeric>
#include <queue>

namespace hunch::draft {

using ir::Block;

namespace {

constexpr double kMostIterations = 100;
/// Each round settles one more level of nested loops.
constexpr int kRounds = 3;
constexpr double kRareFrequency = 0.01;
/// A block follows a predecessor at once if its other ways in, which are not laid out yet, have at most this share of
/// that one's runs.
constexpr double kMinorShare = 0.5;

} // namespace

llvm::SmallVector<double, 2> sharesOfEdges(const Block& block) {
  const size_t count = block.successors.size();
  if (count <= 1) return llvm::SmallVector<double, 2>(count, 1);
  const double total = std::accumulate(block.weights.begin(), block.weights.end(), 0.0);
  llvm::SmallVector<double, 2> shares;
  for (const uint64_t weight : block.weights)
    shares.push_back(total == 0 ? 1 / static_cast<double>(count) : static_cast<double>(weight) / total);
  return shares;
}

size_t likeliestEdge(const Block& block) {
  return block.successors.size() == 1 ? 0 : llvm::max_element(block.weights) - block.weights.begin();
}

bool isLoopHead(const Block& block) {
  return llvm::any_of(block.predecessors, [&](const Block* from) { return from->id >= block.id; });
}

std::vector<double> estimateFrequencies(const ir::Graph& graph) {
  const size_t count = graph.blocks.size();
  std::vector<double> frequencies;
  std::vector<double> iterations(count, 1);
  const int rounds =
      llvm::any_of(graph.blocks, [](const Block* block) { return isLoopHead(*block); }) ? 1 + kRounds : 1;
  for (int round = 0; round < rounds; ++round) {
    std::vector<double> comingBack(count);
    frequencies.assign(count, 0);
    frequencies[0] = 1;
    for (const Block* block : graph.blocks) {
      const double frequency = frequencies[block->id] *= iterations[block->id];
      for (const auto [next, share] : llvm::zip(block->successors, sharesOfEdges(*block)))
        (next->id > block->id ? frequencies : comingBack)[next->id] += frequency * share;
    }
    for (size_t id = 0; id < count; ++id)
      if (frequencies[id] > 0)
        iterations[id] = 1 / std::max(1 - (comingBack[id] / frequencies[id]), 1 / kMostIterations);
  }
  return frequencies;
}

std::vector<const Block*> layOutBlocks(const ir::Graph& graph, llvm::ArrayRef<double> frequencies) {
  std::vector<const Block*> order;
  std::vector<bool> isPlaced(graph.blocks.size());
  using Rank = std::pair<bool, uint32_t>; // Whether it is rare, and its id.
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> reached;

  const auto mayFollow = [&](const Block& block, const Block& next) {
    // Only a jump leads to a block with several predecessors, so each of those edges has the runs of its source.
    double others = 0;
    for (const Block* from : next.predecessors)
      if (from->id < next.id && !isPlaced[from->id]) others += frequencies[from->id];
    return !isPlaced[next.id] && others <= kMinorShare * frequencies[block.id];
  };
  for (reached.emplace(false, 0); !reached.empty();) {
    const Block* block = graph.blocks[reached.top().second];
    reached.pop();
    while (block && !isPlaced[block->id]) {
      isPlaced[block->id] = true;
      order.push_back(block);
      for (const Block* next : block->successors) reached.emplace(frequencies[next->id] < kRareFrequency, next->id);
      if (block->successors.empty()) break;
      const Block* next = block->successors[likeliestEdge(*block)];
      block = mayFollow(*block, *next) ? next : nullptr;
    }
  }
  return order;
}

} // namespace hunch::draft
