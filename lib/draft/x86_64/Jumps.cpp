#include "draft/x86_64/Jumps.h"

namespace hunch::draft {

using ir::Block;

Jumps::Jumps(const ir::Graph& graph, Assembler& masm) : masm_(masm), labels_(graph.blocks.size()) {
  for (Label& label : labels_) label = masm.newLabel();
}

void Jumps::branch(Condition condition, const Block& block) {
  // If neither comes next, the likelier way takes one jump and the other two.
  const bool isLikely = block.weights[0] >= block.weights[1];
  condition_ = isLikely ? condition : !condition;
  taken_ = block.successors[isLikely ? 0 : 1];
  otherwise_ = block.successors[isLikely ? 1 : 0];
}

bool Jumps::flush(const Block* next) {
  if (taken_ && taken_ == next) {
    condition_ = !condition_;
    std::swap(taken_, otherwise_);
  }
  const bool fallsThrough = otherwise_ == next;
  if (taken_) masm_.jump(condition_, labelOf(*taken_));
  if (otherwise_ && !fallsThrough) masm_.jump(labelOf(*otherwise_));
  taken_ = otherwise_ = nullptr;
  return fallsThrough;
}

bool Jumps::begin(const Block& block) {
  const bool fallsThrough = flush(&block);
  masm_.bind(labelOf(block));
  return fallsThrough;
}

void Jumps::skip(const Block& block) {
  skipped_.push_back(&block);
  for (const Block** target : {&taken_, &otherwise_})
    if (*target == &block) *target = block.successors[0];
}

void Jumps::finish() {
  flush(nullptr);
  for (const Block* block : skipped_) masm_.bindAs(labelOf(*block), labelOf(*block->successors[0]));
}

} // namespace hunch::draft
