#include "optimizer/passes/Loops.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace hunch::optimizer {

using namespace ir;

namespace {

/// Keeps the arithmetic on strides far from overflow.
constexpr int64_t kMaxStride = 1 << 14;

std::optional<Loop> findLoopAt(Block* head, const Dominators& dominators) {
  Loop loop{head, nullptr, {head}, {head}};
  std::vector<Block*> pending;
  for (Block* predecessor : head->predecessors) {
    if (dominators.dominates(head, predecessor))
      pending.push_back(predecessor);
    else if (std::exchange(loop.entry, predecessor))
      return std::nullopt;
  }
  if (pending.empty() || !head->nodes[0]->is(Op::Poll)) return std::nullopt;
  loop.poll = head->nodes[0];
  while (!pending.empty()) {
    Block* block = pending.back();
    pending.pop_back();
    if (!loop.members.insert(block).second) continue;
    loop.blocks.push_back(block);
    pending.insert(pending.end(), block->predecessors.begin(), block->predecessors.end());
  }
  llvm::sort(loop.blocks, [](const Block* a, const Block* b) { return a->id < b->id; });
  for (const Block* block : loop.blocks) {
    for (const Node* node : block->nodes) {
      loop.isInnermost &= !node->is(Op::Poll) || node == loop.poll;
      loop.makesCalls |= node->is(Op::Invoke) || node->is(Op::CallRuntime);
      const Effects effects = effectsOf(*node);
      loop.defersCollections |= effects.defersCollection();
      if (effects.writes) loop.writes.add(*effects.writes);
      ++loop.nodeCount;
    }
  }
  return loop;
}

} // namespace

void Writes::add(const Region& region) {
  if (region.kind == Region::Kind::Field)
    fields_.insert(region.field);
  else if (!llvm::is_contained(others_, region))
    others_.push_back(region);
}

bool Writes::mayChange(const Node& access) const {
  const Effects effects = effectsOf(access);
  const Region region = effects.reads.value_or(effects.writes.value_or(Region()));
  return fields_.contains(region.field) ||
         llvm::any_of(others_, [&](const Region& written) { return written.overlaps(region); });
}

bool Loop::alwaysRuns(const Block* block, const Dominators& dominators) const {
  return llvm::all_of(head->predecessors,
                      [&](const Block* latch) { return latch == entry || dominators.dominates(block, latch); });
}

std::vector<Loop> findLoops(const Graph& graph, const Dominators& dominators) {
  std::vector<Loop> loops;
  for (Block* block : llvm::reverse(graph.blocks))
    if (std::optional<Loop> loop = findLoopAt(block, dominators)) loops.push_back(std::move(*loop));
  return loops;
}

std::vector<double> estimateFrequencies(const Graph& graph, llvm::ArrayRef<Loop> loops) {
  constexpr double kLeastExitShare = 1e-5;
  std::vector<double> iterations(graph.blocks.size(), 1);
  std::vector<double> frequencies(graph.blocks.size());
  const auto flow = [&](const Block* from, const Block* to) {
    if (from->weights.empty()) return frequencies[from->id];
    const uint64_t weight = from->weights[llvm::find(from->successors, to) - from->successors.begin()];
    const uint64_t total =
        std::max<uint64_t>(std::accumulate(from->weights.begin(), from->weights.end(), uint64_t{0}), 1);
    return frequencies[from->id] * static_cast<double>(weight) / static_cast<double>(total);
  };
  const auto spread = [&](llvm::ArrayRef<Block*> blocks) {
    frequencies[blocks[0]->id] = 1;
    for (const Block* block : blocks.drop_front()) {
      double entering = 0;
      for (const Block* predecessor : block->predecessors)
        entering += predecessor->id < block->id ? flow(predecessor, block) : 0;
      frequencies[block->id] = entering * iterations[block->id];
    }
  };
  for (const Loop& loop : loops) {
    spread(loop.blocks);
    double returning = 0;
    for (const Block* latch : loop.head->predecessors) returning += latch != loop.entry ? flow(latch, loop.head) : 0;
    iterations[loop.head->id] = 1 / std::max(1 - returning, kLeastExitShare);
  }
  spread(graph.blocks);
  return frequencies;
}

int64_t Counter::shortOfWrapping(int64_t steps) const {
  const int64_t highest = phi->result == Type::Long ? INT64_MAX : INT32_MAX;
  return (stride > 0 ? highest : -highest - 1) - (steps * stride);
}

bool Counter::cannotWrap() const {
  if (phi->neverWraps || (std::abs(stride) == 1 && !includesLimit)) return true;
  return limit->isConstant() && (stride > 0 ? limit->bits() < shortOfWrapping(1) : limit->bits() > shortOfWrapping(1));
}

std::optional<Counter> findCounter(const Loop& loop) {
  const Block& head = *loop.head;
  const Node* test = head.terminator()->is(Op::Branch) ? head.terminator()->inputs[0] : nullptr;
  if (!test || !test->is(Op::Less)) return std::nullopt;
  if (test->inputs[0]->result != Type::Int && test->inputs[0]->result != Type::Long) return std::nullopt;
  const bool staysIfLess = loop.members.contains(head.successors[0]);
  if (staysIfLess == loop.members.contains(head.successors[1])) return std::nullopt;

  const bool isLeft = loop.isInvariant(test->inputs[1]);
  Counter counter{.phi = test->inputs[isLeft ? 0 : 1],
                  .limit = test->inputs[isLeft ? 1 : 0],
                  .includesLimit = !staysIfLess,
                  .body = head.successors[staysIfLess ? 0 : 1]};
  if (!counter.phi->is(Op::Phi) || counter.phi->block != &head || !loop.isInvariant(counter.limit)) return std::nullopt;
  for (const auto [edge, input] : llvm::enumerate(counter.phi->inputs)) {
    if (edge == loop.entryIndex()) continue;
    const bool steps =
        (input->is(Op::Add) || input->is(Op::Sub)) && input->inputs[0] == counter.phi && input->inputs[1]->isConstant();
    if (!steps || input->inputs[1]->bits() > kMaxStride || input->inputs[1]->bits() < -kMaxStride) return std::nullopt;
    const int64_t stride = input->is(Op::Add) ? input->inputs[1]->bits() : -input->inputs[1]->bits();
    if (counter.stride != 0 && counter.stride != stride) return std::nullopt;
    counter.stride = static_cast<int32_t>(stride);
  }
  const bool rises = isLeft == staysIfLess;
  return counter.stride != 0 && rises == (counter.stride > 0) ? std::optional(counter) : std::nullopt;
}

} // namespace hunch::optimizer
