#include "draft/Liveness.h"

#include "draft/BlockOrder.h"

namespace hunch::draft {

using namespace ir;

namespace {

constexpr double kRareShare = 0.02;

Distance lengthOf(const Instruction& instruction) {
  const auto* form = std::get_if<CallForm>(&instruction.node->payload);
  return form && form->convention == CallForm::Convention::Guest ? kFar : 1;
}

} // namespace

bool isPhiOf(const Node& value, const Block& block) { return value.is(Op::Phi) && value.block == &block; }

const Node& incoming(const Node* value, const Block& block, size_t predecessor) {
  return *(isPhiOf(*value, block) ? value->inputs[predecessor] : value);
}

Liveness::Liveness(const Graph& graph, const Selection& selection)
    : selection_(selection), atStart_(graph.blocks.size()), afterOperand_(selection.operands.size()),
      firstUse_(graph.nodeCount(), kDead), lifetimes_(graph.nodeCount()), nextUse_(graph.nodeCount(), kDead) {
  for (bool needsPass = true; needsPass;) {
    needsPass = false;
    for (const Block* block : llvm::reverse(graph.blocks)) {
      // Only a loop's head has predecessors that this pass has left behind.
      needsPass |= scan(*block) && isLoopHead(*block);
      if (isTooLarge()) return;
    }
  }
}

void Liveness::extendLifetime(const Node& value, uint32_t position) {
  Lifetime& lifetime = lifetimes_[value.id];
  lifetime = {std::min(lifetime.start, position), std::max(lifetime.end, position)};
}

void Liveness::noteUse(const Node& value, Distance distance, uint32_t position) {
  Distance& nextUse = nextUse_[value.id];
  if (nextUse == kDead) {
    seen_.push_back(&value);
    extendLifetime(value, position);
  }
  nextUse = std::min({nextUse, distance, kOnlyKept});
}

bool Liveness::scan(const Block& block) {
  Distance distance = 0;
  for (const uint32_t position : selection_.positionsIn(block)) distance += lengthOf(selection_.instructions[position]);

  for (const auto [next, share] : llvm::zip(block.successors, sharesOfEdges(block))) {
    const Distance toNext = distance + (share < kRareShare ? kFar : 0);
    const size_t edge = next->phis.empty() ? 0 : next->indexOfPredecessor(&block);
    for (const auto [value, nextUse] : atStart_[next->id])
      if (const Node& source = incoming(value, *next, edge); !source.isLiteral())
        noteUse(source, toNext + nextUse, selection_.endOf(block) - 1);
  }

  for (const uint32_t position : std::views::reverse(selection_.positionsIn(block))) {
    const Instruction& instruction = selection_.instructions[position];
    distance -= lengthOf(instruction);
    firstUse_[instruction.node->id] = std::exchange(nextUse_[instruction.node->id], kDead);
    extendLifetime(*instruction.node, position);
    const auto indices = std::views::iota(instruction.firstOperand, instruction.endOfOperands);
    for (const uint32_t index : indices) afterOperand_[index] = nextUse_[selection_.operands[index]->id];
    for (const uint32_t index : indices)
      noteUse(*selection_.operands[index], index < instruction.firstKept ? distance : kOnlyKept, position);
  }

  std::vector<LiveValue>& live = atStart_[block.id];
  const size_t known = live.size();
  live.clear();
  live.reserve(seen_.size());
  for (const Node* value : seen_) {
    if (nextUse_[value->id] == kDead) continue;
    live.push_back({value, std::exchange(nextUse_[value->id], kDead)});
    extendLifetime(*value, selection_.startOf(block));
  }
  seen_.clear();
  listed_ += live.size() - known;
  return live.size() != known;
}

} // namespace hunch::draft
