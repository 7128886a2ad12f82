#include "optimizer/build/BlockQueue.h"

#include "bytecode/Code.h"

namespace hunch::optimizer {

using namespace ir;

BlockQueue::BlockQueue(Builder& builder, const runtime::MethodBody& body, std::optional<uint32_t> osrBci)
    : builder_(builder), flow_(body.flow()), maxLocals_(body.code.maxLocals), map_(flow_, body.code, osrBci),
      incoming_(map_.size()), loops_(map_.size()) {}

void BlockQueue::enqueue(uint32_t block, Slots slots) {
  incoming_[block].push_back(leave(builder_, std::move(slots)));
  pending_.emplace(map_[block].rank, block);
}

void BlockQueue::jumpTo(uint32_t bci, Slots slots) {
  const uint32_t target = map_.targetOf(current_, bci);
  const Loop& loop = loops_[target];
  if (!loop.head) return enqueue(target, std::move(slots));
  builder_.end(Op::Jump)->addSuccessor(loop.head);
  for (const auto [phi, value] : llvm::zip(loop.phis, slots))
    if (phi) phi->inputs.push_back(value);
}

std::optional<Slots> BlockQueue::takeNext() {
  if (pending_.empty()) return std::nullopt;
  current_ = pending_.extract(pending_.begin()).value().second;
  Slots slots = merge(builder_, std::exchange(incoming_[current_], {}));
  if (headsLoop()) openLoop(slots);
  return slots;
}

void BlockQueue::openLoop(Slots& slots) {
  Loop& loop = loops_[current_];
  loop = {builder_.graph.newBlock(), Slots(slots.size())};
  builder_.end(Op::Jump)->addSuccessor(loop.head);
  builder_.block = loop.head;
  const std::optional<bytecode::BitSet>& written = map_[current_].writtenLocals;
  for (size_t i = 0; i < slots.size(); ++i)
    if (slots[i] && (i >= maxLocals_ || !written || written->test(i)))
      slots[i] = loop.phis[i] = builder_.graph.newPhi(loop.head, slots[i]->result, {slots[i]});
}

} // namespace hunch::optimizer
