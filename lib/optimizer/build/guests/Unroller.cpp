#include "optimizer/build/guests/Unroller.h"
#include "optimizer/Fold.h"

namespace hunch::optimizer {

namespace {

/// Of a loop, with those of the loops inside it.
constexpr unsigned kMostTurns = 4096;

} // namespace

bool Unroller::begin(const BlockMap& map, uint32_t head, const Slots& slots) {
  if (!map[head].members || builder_.compilation.plan.rolledLoops.contains({&method_, map.bciOf(head)})) return false;
  if (loops_.empty()) turns_ = 0;
  loops_.push_back({head, slots});
  return true;
}

bool Unroller::isInTurn(const BlockMap& map, uint32_t block) const {
  return loops_.empty() || map[loops_.back().head].members->test(block);
}

bool Unroller::takeBackEdge(uint32_t target, Slots& slots) {
  const auto loop = std::ranges::find(loops_, target, &Loop::head);
  if (loop != loops_.end()) loop->backEdges.push_back(leave(builder_, std::move(slots)));
  return loop != loops_.end();
}

void Unroller::noteDecided(const BlockMap& map, uint32_t block) {
  for (Loop& loop : loops_)
    loop.hasDecidedExit |=
        llvm::any_of(map.successorsOf(block), [&](uint32_t next) { return !map[loop.head].members->test(next); });
}

std::optional<Unroller::Turn> Unroller::nextTurn(const BlockMap& map) {
  Loop& loop = loops_.back();
  if (loop.backEdges.empty()) {
    loops_.pop_back();
    return std::nullopt;
  }
  Turn turn{loop.head, merge(builder_, std::exchange(loop.backEdges, {})), false};
  const bool hasAdvanced = llvm::any_of(llvm::zip(loop.slots, turn.slots), [](const auto& pair) {
    const auto [before, now] = pair;
    return now != before && isKnownValue(now);
  });
  InliningPlan& plan = builder_.compilation.plan;
  if (++turns_ == kMostTurns) {
    plan.rolledLoops.emplace(&method_, map.bciOf(loops_.front().head));
    plan.isStale = true;
  }
  turn.startsLoop = !std::exchange(loop.hasDecidedExit, false) || !hasAdvanced || turns_ >= kMostTurns;
  if (turn.startsLoop)
    loops_.pop_back();
  else
    loop.slots = turn.slots;
  return turn;
}

} // namespace hunch::optimizer
