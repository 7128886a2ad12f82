#include "baseline/x86_64/MethodCompiler.h"
#include "bytecode/MethodFlow.h"
#include "bytecode/StackEffect.h"
#include "profile/Counters.h"

#include <llvm/ADT/MapVector.h>

#include <ranges>

namespace hunch::baseline {

using enum Opcode;

namespace {

/// A loop leaves some registers of each kind for its operands.
constexpr unsigned kLoopGeneralRegisters = 8;
constexpr unsigned kLoopVectorRegisters = 10;
constexpr size_t kLongestLoopScan = 200;
constexpr size_t kLoopAlignment = 16;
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

/// Emits what the edge needs before its jump, which leaves the flags alone and does no harm if the jump is not taken.
Label MethodCompiler::edgeTo(Block& block) {
  const bool isFirst = !block.state;
  if (isFirst) block.label = newLabel();
  if (!block.isMerge()) {
    block.state = std::make_unique<FrameState>(state_);
    return block.label;
  }
  // What a conditional expression or an inlined method leaves on top is about to be used.
  const size_t bottom = &block == &scope_->continuation ? scope_->firstLocal : scope_->firstOperand;
  if (isFirst && !block.loopEnd && height() > bottom)
    block.carried = height() - (peek(1).kind == Operand::Kind::Nothing ? 2 : 1);
  for (size_t i = 0; i < height(); ++i)
    if (i != block.carried) save(i);
  if (block.carried) loadOperand(registerOf(rax), *block.carried);

  FrameState merged = state_;
  for (Operand& operand : merged.stack)
    if (operand.kind != Operand::Kind::Nothing) operand = {.isNonNull = state_.isNonNull(operand)};
  if (isFirst)
    block.state = std::make_unique<FrameState>(std::move(merged));
  else
    block.state->intersect(merged);
  return block.label;
}

void MethodCompiler::goTo(Block& block) {
  jump(edgeTo(block));
  isReachable_ = false;
}

void MethodCompiler::goTo(uint32_t bci) {
  Block& block = *scope_->blockAt(bci);
  if (bci > instruction().bci) return goTo(block);

  saveStack(height());
  const auto exit = [&] { return exitAt(positionAt(bci), height(), ExitKind::BackEdge); };
  tick(true, exit);
  cmp(rsp, threadField(offsetof(ThreadRegisters, pollLimit)));
  jump(Condition::Below, exit());
  const FrameState& wanted = *block.state;
  forEachRegister(wanted.localRegisters, [&](Register reg) {
    if (!(state_.localRegisters & only(reg)) || state_.localIn[reg] != wanted.localIn[reg])
      loadRegister(reg, localSlot(wanted.localIn[reg]));
  });
  jump(block.label);
  isReachable_ = false;
}

void MethodCompiler::enterBlock(Block& block) {
  if (isReachable_) goTo(block);
  if (block.state) {
    bind(block.label);
    state_ = std::move(*block.state);
    block.state.reset();
    isReachable_ = true;
  }
  if (isReachable_ && block.carried) {
    const Reg64 value = newGeneral();
    mov(value, rax);
    Operand& operand = state_.stack[*block.carried];
    if (operand.isNonNull) state_.markNonNull(registerOf(value));
    operand = Operand::in(registerOf(value));
  }
  if (block.loopEnd) beginLoop(block, instruction().bci);
}

void MethodCompiler::beginLoop(Block& head, uint32_t bci) {
  if (!isReachable_) {
    // The interpreter may get here, through a handler or past an exit, and so may a branch from further on.
    const bytecode::MethodFlow& flow = root_.method.flow();
    if (!flow.isReachable(bci)) return;
    state_ = {};
    while (height() < flow.stackDepthAt(bci)) pushOperand({});
    isReachable_ = true;
  }
  const bool keepsReceiver = !root_.method.isStatic() && root_.firstWrittenLocal > 0;
  state_.nonNullLocals = keepsReceiver ? FrameState::bitOf(0) : 0;
  state_.nonNullRegisters = 0;
  state_.constantLocals.clear();
  for (Operand& operand : state_.stack) operand = {};
  cacheLoopLocals(head);
  if (const std::optional<Register> receiver = state_.registerOf(0); receiver && keepsReceiver)
    state_.markNonNull(*receiver);

  nop((kLoopAlignment - (getSize() % kLoopAlignment)) % kLoopAlignment);
  head.label = newLabel();
  bind(head.label);
  head.state = std::make_unique<FrameState>(state_);

  const InSection cold(*this, Section::Cold);
  result_.code->loopEntries.push_back({bci, static_cast<uint32_t>(getSize())});
  resetStackPointer();
  reloadRegisters();
  jump(head.label);
}

/// Gives registers to the locals that the loop reads most, among those whose values come from outside an iteration.
void MethodCompiler::cacheLoopLocals(const Block& head) {
  struct Use {
    uint32_t local;
    RegisterSet kind;
    unsigned reads;
    bool isWrittenFirst;
  };
  llvm::SmallVector<Use, 16> uses;
  for (const Instruction& each :
       std::span(root_.instructions).subspan(root_.index) | std::views::take(kLongestLoopScan)) {
    if (each.bci > head.loopEnd) break;
    const bool reads = bytecode::readsLocal(each.opcode);
    if (!reads && !bytecode::writesLocal(each.opcode)) continue;
    const auto local = static_cast<uint32_t>(each.operand);
    Use* use = std::ranges::find(uses, local, &Use::local);
    const RegisterSet kind = each.opcode == Fload || each.opcode == Dload ? kVectorRegisters : kGeneralRegisters;
    if (use == uses.end()) use = &uses.emplace_back(local, kind, 0, !reads);
    // One that is written too would be carried round the loop through memory.
    use->reads += each.opcode == Iinc || !reads ? 2 : 1;
  }
  llvm::erase_if(uses, [](const Use& use) { return use.isWrittenFirst; });
  std::ranges::sort(uses, std::greater(), [](const Use& use) { return std::pair(use.reads, use.local); });
  unsigned generals = 0;
  unsigned vectors = 0;
  llvm::erase_if(uses, [&](const Use& use) {
    return use.kind == kVectorRegisters ? ++vectors > kLoopVectorRegisters : ++generals > kLoopGeneralRegisters;
  });

  RegisterSet kept = 0;
  for (const Use& use : uses)
    if (const std::optional<Register> reg = state_.registerOf(use.local)) kept |= only(*reg) & use.kind;
  state_.forgetRegisters(~kept);
  for (const Use& use : uses) cacheLocal(use.local, use.kind);
}

/// Ends an `if` whose operands have been compared and dropped.
void MethodCompiler::branch(Condition taken) {
  const uint32_t target = instruction().operand;
  if (tier_ != 3 && target > instruction().bci) return jump(taken, edgeTo(*scope_->blockAt(target)));
  const FrameState before = state_;
  const Label notTaken = newLabel();
  jump(!taken, notTaken);
  count(offsetof(profile::BranchCounts, taken));
  goTo(target);
  state_ = before;
  isReachable_ = true;
  bind(notTaken);
  count(offsetof(profile::BranchCounts, notTaken));
}

/// Compares the two values on top, and drops them.
void MethodCompiler::compareIntegers(unsigned slots, unsigned width) {
  const Xbyak::Reg32e left = sized(generalAt(2 * slots), width);
  if (const std::optional<int32_t> right = immediateAt(slots); !right)
    cmp(left, sized(generalAt(slots), width));
  else if (*right == 0)
    test(left, left);
  else
    cmp(left, *right);
  drop(2 * slots);
}

void MethodCompiler::compileBranch(Opcode opcode) {
  if (opcode <= Ifle || opcode >= Ifnull) pushOperand(Operand::constant(0));
  const Condition taken = conditionOf(opcode);
  const bool testsForNull = opcode >= Ifnull;
  const std::optional<int64_t> left = testsForNull && state_.isNonNull(peek(2)) ? 1 : constantAt(2);
  if (const std::optional<int64_t> right = constantAt(1); left && right) {
    drop(2);
    const bool isTaken = holds(taken, *left, *right);
    count(isTaken ? offsetof(profile::BranchCounts, taken) : offsetof(profile::BranchCounts, notTaken));
    if (isTaken) goTo(instruction().operand);
    return;
  }
  const Register tested = registerOf(generalAt(2));
  compareIntegers(1, opcode >= IfAcmpeq ? 2 : 1);
  branch(taken);
  if (opcode == Ifnull) state_.markNonNull(tested);
}

void MethodCompiler::compileLongComparison() {
  const std::optional<int64_t> left = constantAt(4);
  if (const std::optional<int64_t> right = constantAt(2); left && right) {
    drop(4);
    return pushOperand(Operand::constant(int{*left > *right} - int{*left < *right}));
  }
  if (comparesWithZero(scope_->follower())) {
    compareIntegers(2, 2);
    ++scope_->index;
    return branch(conditionOf(instruction().opcode));
  }
  const Reg64 result = newGeneral();
  compareIntegers(2, 2);
  setg(al);
  setl(cl);
  sub(al, cl);
  movsx(result.cvt32(), al);
  pushRegister(result);
}

void MethodCompiler::compileFloatComparison(unsigned slots, bool isUnorderedGreater) {
  Xmm left = vectorAt(2 * slots);
  Xmm right = vectorAt(slots);
  drop(2 * slots);
  // The processor calls an unordered pair "below".
  if (isUnorderedGreater) std::swap(left, right);
  slots == 2 ? ucomisd(left, right) : ucomiss(left, right);

  if (const Instruction* next = scope_->follower(); comparesWithZero(next) && next->opcode >= Iflt) {
    using enum Condition;
    // For iflt, ifge, ifgt and ifle. Swapping the operands swaps the halves.
    constexpr Condition kConditions[] = {Below, AboveOrEqual, Above, BelowOrEqual};
    ++scope_->index;
    const size_t row = static_cast<size_t>(next->opcode) - static_cast<size_t>(Iflt);
    return branch(kConditions[isUnorderedGreater ? row ^ 2 : row]);
  }
  const Reg64 result = newGeneral();
  seta(al);
  sbb(al, 0);
  if (isUnorderedGreater) neg(al);
  movsx(result.cvt32(), al);
  pushRegister(result);
}

void MethodCompiler::compileSwitch() {
  const bytecode::SwitchTable table(scope_->code, instruction().bci);
  const uint32_t cases = table.size();
  const auto targetOf = [&](uint32_t i) { return i < cases ? table.target(i) : table.defaultTarget(); };
  if (const std::optional<int32_t> key = immediateAt(1)) {
    drop(1);
    const uint32_t chosen = table.indexOf(*key);
    count(chosen * sizeof(profile::Count));
    return goTo(targetOf(chosen));
  }
  const Xbyak::Reg32 key = generalAt(1).cvt32();
  drop(1);

  // An edge that needs code goes through a landing, which follows the dispatch.
  llvm::SmallMapVector<uint32_t, Label, 8> landings;
  const auto labelOf = [&](uint32_t i) {
    const uint32_t target = targetOf(i);
    if (height() == 0 && target > instruction().bci) return edgeTo(*scope_->blockAt(target));
    if (!landings.contains(target)) landings[target] = newLabel();
    return landings[target];
  };
  const auto jumpToCase = [&](Condition condition, uint32_t i) {
    if (tier_ != 3) return jump(condition, labelOf(i));
    jump(condition, outOfLine(labelOf(i), [&] { count(i * sizeof(profile::Count)); }));
  };

  if (table.isDense() && cases > kCasesTriedInTurn) {
    const Label distances = newLabel();
    mov(eax, key);
    sub(eax, table.key(0));
    cmp(eax, cases);
    jumpToCase(Condition::AboveOrEqual, cases);
    if (tier_ == 3) inc(qword[counters() + rax * sizeof(profile::Count)]);
    loadAddress(rcx, distances);
    lea(rcx, ptr[rcx + rax * 4 + 4]);
    movsxd(rax, dword[rcx - 4]);
    add(rax, rcx);
    jmp(rax);
    const InSection data(*this, Section::Exits);
    bind(distances);
    for (uint32_t i = 0; i < cases; ++i) emitDistance(labelOf(i));
  } else {
    const auto search = [&](const auto& self, uint32_t first, uint32_t end) -> void {
      if (end - first > kCasesTriedInTurn) {
        const uint32_t middle = (first + end) / 2;
        const Label upper = newLabel();
        cmp(key, table.key(middle));
        jump(Condition::GreaterOrEqual, upper);
        self(self, first, middle);
        bind(upper);
        return self(self, middle, end);
      }
      for (uint32_t i = first; i < end; ++i) {
        cmp(key, table.key(i));
        jumpToCase(Condition::Equal, i);
      }
      jumpToCase(Condition::Always, cases);
    };
    search(search, 0, cases);
  }

  const FrameState before = state_;
  for (const auto& [target, label] : landings) {
    state_ = before;
    bind(label);
    goTo(target);
    // With a deep stack, the landings alone could fill the buffer.
    isAbandoned_ |= !hasRoom();
    if (isAbandoned_) break;
  }
  isReachable_ = false;
}

} // namespace hunch::baseline
