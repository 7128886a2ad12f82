#include "draft/x86_64/Edges.h"

#include "draft/BlockOrder.h"

namespace hunch::draft {

using namespace ir;

namespace {

/// A loop's head leaves a few registers free, for what the body computes.
constexpr int kSpareRegisters = 2;

} // namespace

bool Edges::expectParameters(const Block& entry) {
  Assignment& assignment = expected_[entry.id].emplace();
  for (const auto [value, nextUse] : liveness_.atStartOf(entry)) {
    const uint32_t index = value->as<SlotIndex>().value;
    if (index >= std::size(kGuestArguments) || isFloatingPoint(value->result) ||
        std::exchange(assignment.owners[indexOf(kGuestArguments[index])], value))
      return false;
  }
  return true;
}

void Edges::branchFrom(const Block& block) {
  for (const Block* next : block.successors) expected_[next->id] = registers_.assignment();
}

// A loop starts with the values that it needs soon in registers, and with all that it does not change saved. Otherwise
// each iteration would load the former or save the latter. Any other merge keeps what the hot path brings.
Assignment Edges::chooseFor(const Block& merge, size_t edge) {
  const bool isLoop = isLoopHead(merge);
  llvm::SmallVector<LiveValue, 32> live(liveness_.atStartOf(merge));
  std::ranges::sort(live, {}, &LiveValue::nextUse);
  const auto presentRegisterOf = [&](const Node& value) {
    return registers_.homeOf(incoming(&value, merge, edge)).reg();
  };

  llvm::SmallVector<const Node*, 32> wanted;
  int room[] = {std::popcount(registersFor(Type::Long)), std::popcount(registersFor(Type::Double))};
  for (const auto [value, nextUse] : live) {
    const bool isNear = nextUse < kFar;
    const bool isInRegister = presentRegisterOf(*value) != Register::None;
    const bool isWanted = isLoop                   ? isNear
                          : isPhiOf(*value, merge) ? isNear || isInRegister
                                                   : isInRegister && (isNear || !registers_.isSaved(*value));
    if (isWanted && room[isFloatingPoint(value->result) ? 1 : 0]-- > (isLoop ? kSpareRegisters : 0))
      wanted.push_back(value);
  }

  Assignment assignment;
  RegisterSet taken = 0;
  const auto place = [&](const Node* value, Register reg) {
    if (reg == Register::None || (taken & setOf(reg)) != 0) return false;
    taken |= setOf(reg);
    assignment.owners[indexOf(reg)] = value;
    return true;
  };
  llvm::erase_if(wanted,
                 [&](const Node* value) { return !isPhiOf(*value, merge) && place(value, presentRegisterOf(*value)); });
  llvm::erase_if(wanted, [&](const Node* value) { return place(value, presentRegisterOf(*value)); });
  for (const Node* value : wanted) place(value, firstOf(registersFor(value->result) & ~taken));

  for (const auto [value, nextUse] : live)
    if ((!isPhiOf(*value, merge) && (isLoop || registers_.isSaved(*value))) ||
        !llvm::is_contained(assignment.owners, value))
      assignment.saved.push_back(value);
  return assignment;
}

Moves Edges::jumpFrom(const Block& block) {
  const Block& next = *block.successors[0];
  const size_t edge = next.indexOfPredecessor(&block);
  std::optional<Assignment>& expected = expected_[next.id];
  if (!expected) expected = chooseFor(next, edge);

  Moves moves;
  for (const auto [index, value] : llvm::enumerate(expected->owners)) {
    if (!value) continue;
    const Move move = {Home::of(static_cast<Register>(index)), registers_.homeOf(incoming(value, next, edge))};
    if (move.to != move.from) moves.push_back(move);
  }
  for (const Node* value : expected->saved) {
    const Node& source = incoming(value, next, edge);
    const Home slot = registers_.slotOf(*value);
    if (!registers_.isSaved(source) || registers_.slotOf(source) != slot)
      moves.push_back({slot, registers_.homeOf(source)});
  }
  return moves;
}

} // namespace hunch::draft
