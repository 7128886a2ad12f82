#include "optimizer/build/guests/DispatchLoop.h"

#include "optimizer/Fold.h"
#include "optimizer/build/Bets.h"
#include "optimizer/build/BytecodeWalker.h"
#include "optimizer/build/guests/GuestCalls.h"
#include "optimizer/build/guests/LostConstants.h"
#include "optimizer/build/instructions/Loads.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr size_t kMostChoices = 16;
constexpr int32_t kLongestTable = 4096;
/// An inlined function that is this much larger than the part of it that has run stays a call.
constexpr size_t kMostInlinedPositions = 600;

/// Adds the values that the int may have, and returns false if those are not a few constants.
bool findChoices(const Node* value, std::set<int32_t>& choices, unsigned depth = 0) {
  if (value->isConstant()) {
    choices.insert(static_cast<int32_t>(value->bits()));
    return choices.size() <= kMostChoices;
  }
  const auto allOf = [&](Nodes parts) {
    return depth < 4 && llvm::all_of(parts, [&](const Node* part) { return findChoices(part, choices, depth + 1); });
  };
  if (value->is(Op::Select)) return allOf(Nodes(value->inputs).drop_front());
  // A loop's phi, or a position's, is still to get more inputs.
  if (value->is(Op::Phi))
    return value->inputs.size() > 1 && (value->block->nodes.empty() || !value->block->nodes[0]->is(Op::Poll)) &&
           allOf(value->inputs);
  std::set<int32_t> terms;
  if (!value->is(Op::Add) || !value->inputs[1]->isConstant() || !findChoices(value->inputs[0], terms, depth + 1))
    return false;
  for (const int32_t term : terms) choices.insert(static_cast<int32_t>(term + value->inputs[1]->bits()));
  return choices.size() <= kMostChoices;
}

/// Whether it is read from a stable array that holds nothing but targets, as far as the code so far shows.
bool isFromJumpTable(Scope& scope, const Node* pc) {
  if (!pc->is(Op::LoadElement)) return false;
  Node* table = unrefined(pc->inputs[0]);
  const auto found = scope.builder.watchedArrays.find(table);
  return found != scope.builder.watchedArrays.end() && found->second != Builder::ArrayUse::Folded &&
         table->as<ConstantObject>().stableLevels != 0 && scope.view.constants.lengthOf(table) <= kLongestTable;
}

} // namespace

DispatchLoop::DispatchLoop(Scope& scope) : scope_(scope), wholeFrequency_(scope.frequency), flow_(scope) {
  scope.dispatchLoop = this;
}

void DispatchLoop::arrive() {
  Node* pc = scope_.frame[scope_.frame.depth() - 2];
  if (std::set<int32_t> choices; findChoices(pc, choices)) return arriveAtEach(pc, choices);
  if (isFromJumpTable(scope_, pc)) return arriveThroughTable(pc);
  if (fail()) fallBackAsNotConstant(scope_, pc, scope_.view.constants.textOf(scope_.frame[scope_.frame.depth() - 1]));
  scope_.builder.end(Op::Unreachable);
}

void DispatchLoop::giveUp() {
  if (fail()) scope_.builder.compilation.fallback = "its call of mergePoint has not been linked";
  scope_.builder.end(Op::Unreachable);
}

bool DispatchLoop::fail() {
  if (std::exchange(hasFailed_, true)) return false;
  InliningPlan& plan = scope_.builder.compilation.plan;
  if (scope_.caller) plan.isStale |= plan.unfoldable.insert(&scope_.whole).second;
  return !scope_.caller;
}

void DispatchLoop::arriveAtEach(Node* pc, const std::set<int32_t>& values) {
  Builder& builder = scope_.builder;
  for (const int32_t value : values) {
    Block* other = nullptr;
    if (value != *values.rbegin())
      other = builder.branch(builder.compare(Op::Equal, pc, scope_.graph.intConstant(value)), 1, 1);
    arriveAt(pc, value);
    builder.block = other;
  }
}

void DispatchLoop::arriveThroughTable(Node* pc) {
  Builder& builder = scope_.builder;
  Node* table = unrefined(pc->inputs[0]);
  std::map<int32_t, std::vector<int32_t>> indicesOfTarget;
  for (int32_t index = 0; index < scope_.view.constants.lengthOf(table); ++index)
    if (const Node* target = foldElement(scope_, pc->valueType(), table, index))
      indicesOfTarget[static_cast<int32_t>(target->bits())].push_back(index);
  builder.watchedArrays[table] = Builder::ArrayUse::JumpTable;

  Block* source = builder.end(Op::Switch, {pc->inputs[1]});
  const auto addSuccessor = [&](uint64_t weight) {
    source->addSuccessor(builder.block = scope_.graph.newBlock());
    source->weights.push_back(weight + 1);
  };
  size_t covered = 0;
  for (const auto& [target, indices] : indicesOfTarget) {
    for (const int32_t index : indices)
      source->cases.push_back({index, static_cast<uint32_t>(source->successors.size())});
    covered += indices.size();
    runtime::MethodVersion* position = GuestView::positionAt(scope_.whole, scope_.bci(), target);
    addSuccessor(position ? scope_.view.profiles.of(*position).invocations() : 0);
    arriveAt(pc, target);
  }
  addSuccessor(0);
  if (std::cmp_equal(covered, scope_.view.constants.lengthOf(table))) return void(builder.end(Op::Unreachable));
  if (!betOnZero(scope_, pc)) return giveUp();
  arriveAt(pc, 0);
}

void DispatchLoop::arriveAt(Node* pc, int32_t value) {
  Slots slots = scope_.frame.liveSlots(scope_.bci());
  std::ranges::replace(slots, pc, scope_.graph.intConstant(value));
  arrivals_.emplace_back(GuestFlow::Jump{leave(scope_.builder, std::move(slots)), current_}, scope_.bci());
}

void DispatchLoop::findInvariants() {
  if (arrivals_.empty()) return;
  for (Node* value : arrivals_[0].first.edge.slots) {
    const auto hasIt = [&](const auto& arrival) {
      return llvm::any_of(arrival.first.edge.slots,
                          [&](Node* held) { return held && unrefined(held) == unrefined(value); });
    };
    if (value && llvm::all_of(arrivals_, hasIt))
      invariants_[unrefined(value)] = arrivals_.size() == 1 ? value : unrefined(value);
  }
}

void DispatchLoop::admit(GuestFlow::Jump& jump, uint32_t bci) {
  Slots& slots = jump.edge.slots;
  for (Node*& value : slots)
    if (value)
      value = unrefined(value)->isFloating() ? unrefined(value) : invariants_.lookup_or(unrefined(value), value);
  const auto pc = static_cast<int32_t>(slots[slots.size() - 2]->bits());
  InliningPlan& plan = scope_.builder.compilation.plan;
  GuestFlow::Position*& position = byKey_[{bci, pc}];
  if (!position) {
    position = &flow_.addPosition({bci, pc, scope_.graph.newBlock(), slots, scope_.frame.guestLine});
    for (const auto [slot, value] : llvm::enumerate(position->slots)) {
      if (!value || slot == slots.size() - 2) continue;
      const bool isKept = value->isFloating() || invariants_.contains(unrefined(value));
      if (!isKept || plan.varyingSlots.contains({&scope_.method, bci, slot}))
        value = scope_.graph.newPhi(position->block, value->result, {});
    }
  }
  for (const auto [slot, kept] : llvm::enumerate(position->slots))
    if (kept != slots[slot] && !position->hasPhiAt(slot)) {
      plan.varyingSlots.emplace(&scope_.method, bci, slot);
      plan.isStale = true;
    }
  jump.to = position;
  flow_.addJump(std::move(jump));
}

void DispatchLoop::walk(GuestFlow::Position& position) {
  Builder& builder = scope_.builder;
  runtime::MethodVersion* version = GuestView::positionAt(scope_.whole, position.bci, position.pc);
  if (!version || isPastGuestLimit(builder) || (scope_.caller && flow_.size() > kMostInlinedPositions)) {
    if (fail()) fallBackAsTooLarge(builder.compilation);
    return;
  }
  current_ = &position;
  ++builder.guestSteps;
  scope_.switchTo(*version);
  const uint64_t runs = std::max<uint64_t>(scope_.view.profiles.of(scope_.whole).invocations(), 1);
  scope_.frequency = wholeFrequency_ * static_cast<double>(scope_.profile().invocations()) / static_cast<double>(runs);
  scope_.frame.guestLine = position.guestLine;
  builder.block = position.block;
  scope_.blocks.enterAfter(position.bci, Nodes(position.slots).drop_back()); // The call has taken its label.
  BytecodeWalker(scope_).walkBlocks();
  for (auto& [jump, bci] : std::exchange(arrivals_, {})) admit(jump, bci);
  position.guestLine = scope_.frame.guestLine;
}

void DispatchLoop::walkPositions() {
  findInvariants();
  for (auto& [jump, bci] : std::exchange(arrivals_, {})) admit(jump, bci);
  for (size_t next = 0; next < flow_.size() && !hasFailed_; ++next) walk(flow_[next]);
  scope_.switchTo(scope_.whole);
  scope_.frequency = wholeFrequency_;
  if (!hasFailed_ && !scope_.builder.compilation.plan.isStale) flow_.connect();
  scope_.builder.block = nullptr;
}

} // namespace hunch::optimizer
