#include "optimizer/build/BlockQueue.h"

#include "bytecode/Code.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr unsigned kMostSplits = 512;

bool haveSameConstants(const Edge& a, const Edge& b) {
  return llvm::all_of_zip(a.slots, b.slots, [](const Node* left, const Node* right) {
    return left == right || left->result != Type::Int || (!left->isConstant() && !right->isConstant());
  });
}

} // namespace

BlockQueue::BlockQueue(Builder& builder, const runtime::MethodBody& body, const BlockMap::Options& options)
    : builder_(builder), body_(body), options_(options),
      map_(&maps_.try_emplace(std::nullopt, body.flow(), body.code, options).first->second),
      unroller_(builder, body.method), incoming_(map_->size()) {}

void BlockQueue::enterAfter(uint32_t mergePoint, Slots slots) {
  BlockMap::Options options = options_;
  options.start = mergePoint;
  map_ = &maps_.try_emplace(mergePoint, body_.flow(), body_.code, options).first->second;
  loops_.clear();
  splitsLeft_ = kMostSplits;
  enqueue(map_->first(), std::move(slots));
}

void BlockQueue::enqueue(uint32_t block, Slots slots) {
  incoming_[block].push_back(leave(builder_, std::move(slots)));
  pending_.emplace((*map_)[block].rank, block);
}

void BlockQueue::jumpTo(uint32_t bci, Slots slots) {
  const uint32_t target = map_->targetOf(current_, bci);
  if (unroller_.takeBackEdge(target, slots)) return;
  const auto open = loops_.find(target);
  if (open == loops_.end()) return enqueue(target, std::move(slots));
  const Loop& loop = open->second;
  builder_.end(Op::Jump)->addSuccessor(loop.head);
  for (const auto [phi, value] : llvm::zip(loop.phis, slots))
    if (phi) phi->inputs.push_back(value);
}

std::optional<Slots> BlockQueue::takeNext() {
  // A turn of an unrolled loop is finished before the next begins, and the last before what follows the loop.
  const auto isInTurn = [&](const auto& entry) { return unroller_.isInTurn(*map_, entry.second); };
  while (unroller_.isActive() && llvm::none_of(pending_, isInTurn)) {
    std::optional<Unroller::Turn> turn = unroller_.nextTurn(*map_);
    if (!turn) continue;
    current_ = turn->head;
    std::erase_if(loops_, [&](const auto& inner) { return (*map_)[current_].members->test(inner.first); });
    if (turn->startsLoop) openLoop(turn->slots);
    return std::move(turn->slots);
  }
  if (pending_.empty()) return std::nullopt;
  current_ = pending_.extract(llvm::find_if(pending_, isInTurn)).value().second;
  Slots slots = merge(builder_, takeEdges());
  if ((*map_)[current_].headsLoop && !unroller_.begin(*map_, current_, slots)) openLoop(slots);
  return slots;
}

std::vector<Edge> BlockQueue::takeEdges() {
  std::vector<Edge> edges = std::exchange(incoming_[current_], {});
  if (splitsLeft_ == 0 || edges.size() == 1 || (*map_)[current_].headsLoop) return edges;
  std::vector<Edge> alike;
  for (Edge& edge : edges)
    (alike.empty() || haveSameConstants(edge, alike[0]) ? alike : incoming_[current_]).push_back(std::move(edge));
  if (alike.size() != edges.size()) {
    --splitsLeft_;
    pending_.emplace((*map_)[current_].rank, current_);
  }
  return alike;
}

void BlockQueue::openLoop(Slots& slots) {
  Loop& loop = loops_[current_];
  loop = {builder_.graph.newBlock(), Slots(slots.size())};
  builder_.end(Op::Jump)->addSuccessor(loop.head);
  builder_.block = loop.head;
  const std::optional<bytecode::BitSet>& written = (*map_)[current_].writtenLocals;
  for (size_t i = 0; i < slots.size(); ++i)
    if (slots[i] && (i >= body_.code.maxLocals || !written || written->test(i)))
      slots[i] = loop.phis[i] = builder_.graph.newPhi(loop.head, slots[i]->result, {slots[i]});
}

} // namespace hunch::optimizer
