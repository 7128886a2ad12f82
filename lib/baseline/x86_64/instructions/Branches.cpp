#include "baseline/x86_64/instructions/Branches.h"

#include "baseline/x86_64/Edges.h"
#include "baseline/x86_64/Profiler.h"
#include "profile/Counters.h"

#include <llvm/ADT/MapVector.h>

namespace hunch::baseline {

using enum Opcode;

namespace {

constexpr uint32_t kCasesTriedInTurn = 4;

/// How an `if` compares its operands, or its operand with zero.
Condition conditionOf(Opcode opcode) {
  using enum Condition;
  constexpr Condition kConditions[] = {Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual};
  const Opcode first = opcode >= Ifnull ? Ifnull : Ifeq;
  return kConditions[(static_cast<size_t>(opcode) - static_cast<size_t>(first)) % std::size(kConditions)];
}

bool holds(Condition condition, int64_t left, int64_t right) {
  switch (condition) {
  case Condition::Equal: return left == right;
  case Condition::Less: return left < right;
  case Condition::Greater: return left > right;
  default: return !holds(!condition, left, right);
  }
}

bool comparesWithZero(const Instruction* instruction) {
  return instruction && instruction->opcode >= Ifeq && instruction->opcode <= Ifle;
}

} // namespace

/// Ends an `if` whose operands have been compared and dropped.
void Branches::branch(Condition taken) {
  const uint32_t target = unit.instruction().operand;
  if (unit.tier != 3 && target > unit.instruction().bci)
    return masm.jump(taken, Edges(unit).edgeTo(*unit.scope->blockAt(target)));
  const FrameState before = frame.state;
  const Label notTaken = masm.newLabel();
  masm.jump(!taken, notTaken);
  Profiler(unit).count(offsetof(profile::BranchCounts, taken));
  Edges(unit).goTo(target);
  frame.state = before;
  unit.isReachable = true;
  masm.bind(notTaken);
  Profiler(unit).count(offsetof(profile::BranchCounts, notTaken));
}

/// Compares the two values on top, and drops them.
void Branches::compareIntegers(unsigned slots, unsigned width) {
  const Xbyak::Reg32e left = sized(frame.generalAt(2 * slots), width);
  if (const std::optional<int32_t> right = frame.immediateAt(slots); !right)
    masm.cmp(left, sized(frame.generalAt(slots), width));
  else if (*right == 0)
    masm.test(left, left);
  else
    masm.cmp(left, *right);
  frame.drop(2 * slots);
}

void Branches::compileBranch(Opcode opcode) {
  if (opcode <= Ifle || opcode >= Ifnull) frame.pushOperand(Operand::constant(0));
  const Condition taken = conditionOf(opcode);
  const bool testsForNull = opcode >= Ifnull;
  const std::optional<int64_t> left = testsForNull && frame.state.isNonNull(frame.peek(2)) ? 1 : frame.constantAt(2);
  if (const std::optional<int64_t> right = frame.constantAt(1); left && right) {
    frame.drop(2);
    const bool isTaken = holds(taken, *left, *right);
    Profiler(unit).count(isTaken ? offsetof(profile::BranchCounts, taken) : offsetof(profile::BranchCounts, notTaken));
    if (isTaken) Edges(unit).goTo(unit.instruction().operand);
    return;
  }
  const Register tested = registerOf(frame.generalAt(2));
  compareIntegers(1, opcode >= IfAcmpeq ? 2 : 1);
  branch(taken);
  if (opcode == Ifnull) frame.state.markNonNull(tested);
}

void Branches::compileLongComparison() {
  const std::optional<int64_t> left = frame.constantAt(4);
  if (const std::optional<int64_t> right = frame.constantAt(2); left && right) {
    frame.drop(4);
    return frame.pushOperand(Operand::constant(int{*left > *right} - int{*left < *right}));
  }
  if (comparesWithZero(unit.scope->follower())) {
    compareIntegers(2, 2);
    ++unit.scope->index;
    return branch(conditionOf(unit.instruction().opcode));
  }
  const Reg64 result = frame.newGeneral();
  compareIntegers(2, 2);
  masm.setg(al);
  masm.setl(cl);
  masm.sub(al, cl);
  masm.movsx(result.cvt32(), al);
  frame.pushRegister(result);
}

void Branches::compileFloatComparison(unsigned slots, bool isUnorderedGreater) {
  Xmm left = frame.vectorAt(2 * slots);
  Xmm right = frame.vectorAt(slots);
  frame.drop(2 * slots);
  // The processor calls an unordered pair "below".
  if (isUnorderedGreater) std::swap(left, right);
  slots == 2 ? masm.ucomisd(left, right) : masm.ucomiss(left, right);

  if (const Instruction* next = unit.scope->follower(); comparesWithZero(next) && next->opcode >= Iflt) {
    using enum Condition;
    // For iflt, ifge, ifgt and ifle. Swapping the operands swaps the halves.
    constexpr Condition kConditions[] = {Below, AboveOrEqual, Above, BelowOrEqual};
    ++unit.scope->index;
    const size_t row = static_cast<size_t>(next->opcode) - static_cast<size_t>(Iflt);
    return branch(kConditions[isUnorderedGreater ? row ^ 2 : row]);
  }
  const Reg64 result = frame.newGeneral();
  masm.seta(al);
  masm.sbb(al, 0);
  if (isUnorderedGreater) masm.neg(al);
  masm.movsx(result.cvt32(), al);
  frame.pushRegister(result);
}

void Branches::compileSwitch() {
  const bytecode::SwitchTable table(unit.scope->code, unit.instruction().bci);
  const uint32_t cases = table.size();
  const auto targetOf = [&](uint32_t i) { return i < cases ? table.target(i) : table.defaultTarget(); };
  if (const std::optional<int32_t> key = frame.immediateAt(1)) {
    frame.drop(1);
    const uint32_t chosen = table.indexOf(*key);
    Profiler(unit).count(chosen * sizeof(profile::Count));
    return Edges(unit).goTo(targetOf(chosen));
  }
  const Xbyak::Reg32 key = frame.generalAt(1).cvt32();
  frame.drop(1);

  // An edge that needs code goes through a landing, which follows the dispatch.
  llvm::SmallMapVector<uint32_t, Label, 8> landings;
  const auto labelOf = [&](uint32_t i) {
    const uint32_t target = targetOf(i);
    if (frame.height() == 0 && target > unit.instruction().bci) return Edges(unit).edgeTo(*unit.scope->blockAt(target));
    if (!landings.contains(target)) landings[target] = masm.newLabel();
    return landings[target];
  };
  const auto jumpToCase = [&](Condition condition, uint32_t i) {
    if (unit.tier != 3) return masm.jump(condition, labelOf(i));
    masm.jump(condition, masm.outOfLine(labelOf(i), [&] { Profiler(unit).count(i * sizeof(profile::Count)); }));
  };

  if (table.isDense() && cases > kCasesTriedInTurn) {
    const Label distances = masm.newLabel();
    masm.mov(eax, key);
    masm.sub(eax, table.key(0));
    masm.cmp(eax, cases);
    jumpToCase(Condition::AboveOrEqual, cases);
    if (unit.tier == 3) masm.inc(qword[Profiler(unit).counters() + rax * sizeof(profile::Count)]);
    masm.loadAddress(rcx, distances);
    masm.lea(rcx, ptr[rcx + rax * 4 + 4]);
    masm.movsxd(rax, dword[rcx - 4]);
    masm.add(rax, rcx);
    masm.jmp(rax);
    const Assembler::InSection data(masm, Section::Exits);
    masm.bind(distances);
    for (uint32_t i = 0; i < cases; ++i) masm.emitDistance(labelOf(i));
  } else {
    const auto search = [&](const auto& self, uint32_t first, uint32_t end) -> void {
      if (end - first > kCasesTriedInTurn) {
        const uint32_t middle = (first + end) / 2;
        const Label upper = masm.newLabel();
        masm.cmp(key, table.key(middle));
        masm.jump(Condition::GreaterOrEqual, upper);
        self(self, first, middle);
        masm.bind(upper);
        return self(self, middle, end);
      }
      for (uint32_t i = first; i < end; ++i) {
        masm.cmp(key, table.key(i));
        jumpToCase(Condition::Equal, i);
      }
      jumpToCase(Condition::Always, cases);
    };
    search(search, 0, cases);
  }

  const FrameState before = frame.state;
  for (const auto& [target, label] : landings) {
    frame.state = before;
    masm.bind(label);
    Edges(unit).goTo(target);
    // With a deep stack, the landings alone could fill the buffer.
    unit.isAbandoned |= !masm.hasRoom();
    if (unit.isAbandoned) break;
  }
  unit.isReachable = false;
}

} // namespace hunch::baseline
