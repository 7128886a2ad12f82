#include "baseline/x86_64/VirtualFrame.h"

#include "runtime/frames/InterpreterFrame.h"
#include "support/Check.h"

#include <utility>

namespace hunch::baseline {

namespace {

Xmm vectorOf(Register reg) { return Xmm(reg - kFirstVector); }

} // namespace

Xbyak::Address VirtualFrame::localSlot(uint32_t local) const {
  return qword[rbp - (runtime::kInterpreterHeaderBytes + (sizeof(runtime::Value) * (local + 1)))];
}

Register VirtualFrame::pin(Register reg) {
  pinned_ |= only(reg);
  lastUse_[reg] = ++uses_;
  return reg;
}

Register VirtualFrame::allocate(RegisterSet kind) {
  const RegisterSet candidates = kind & ~pinned_;
  HUNCH_CHECK(candidates != 0, "an instruction needs more registers than there are");
  // Best is an unused register, then one that only caches a local, which costs no store.
  RegisterSet best = candidates & ~state.stackRegisters();
  if (best & ~state.localRegisters) best &= ~state.localRegisters;
  if (best == 0) best = candidates;
  Register chosen = std::countr_zero(best);
  if (!isFree(chosen)) {
    forEachRegister(best, [&](Register reg) {
      if (lastUse_[reg] < lastUse_[chosen]) chosen = reg;
    });
    for (size_t i = 0; i < height(); ++i)
      if (state.stack[i].isInRegister() && state.stack[i].reg == chosen) save(i);
  }
  state.forgetRegisters(only(chosen));
  return pin(chosen);
}

Register VirtualFrame::inRegister(size_t index, RegisterSet kind) {
  Operand& operand = state.stack[index];
  if (operand.isInRegister() && (kind & only(operand.reg))) return pin(operand.reg);
  const Register reg = allocate(kind);
  loadOperand(reg, index);
  if (state.isNonNull(operand)) state.markNonNull(reg);
  operand = {.kind = Operand::Kind::InRegister, .reg = reg, .isSaved = operand.isSaved};
  return reg;
}

Reg64 VirtualFrame::generalAt(size_t depth) { return Reg64(inRegister(height() - depth, kGeneralRegisters)); }

Xmm VirtualFrame::vectorAt(size_t depth) { return vectorOf(inRegister(height() - depth, kVectorRegisters)); }

std::optional<int64_t> VirtualFrame::constantAt(size_t depth) {
  return peek(depth).isConstant() ? std::optional(peek(depth).bits) : std::nullopt;
}

std::optional<int32_t> VirtualFrame::immediateAt(size_t depth) {
  const Operand& operand = peek(depth);
  if (!operand.isConstant() || !std::in_range<int32_t>(operand.bits)) return std::nullopt;
  return static_cast<int32_t>(operand.bits);
}

void VirtualFrame::pushOperand(Operand operand, unsigned slots) {
  state.stack.push_back(operand);
  if (slots == 2) state.stack.push_back(Operand::nothing());
  greatestHeight = std::max(greatestHeight, height());
}

void VirtualFrame::pushResult(bytecode::BasicType type) {
  if (type == bytecode::BasicType::Void) return;
  unpinAll();
  const Register result = registersFor(type) == kVectorRegisters ? registerOf(newVector()) : registerOf(newGeneral());
  moveRegister(result, registerOf(rax));
  pushOperand(Operand::in(result), slotCount(type));
}

Operand VirtualFrame::copyOf(size_t index, RegisterSet kind) {
  if (state.stack[index].kind == Operand::Kind::Memory) inRegister(index, kind);
  Operand copy = state.stack[index];
  if (copy.isInRegister()) pin(copy.reg);
  copy.isSaved = copy.kind == Operand::Kind::Nothing;
  return copy;
}

Reg64 VirtualFrame::reuseOrNew(const Reg64& source) {
  if (!isFree(registerOf(source))) return newGeneral();
  state.forgetRegisters(only(registerOf(source)));
  return source;
}

Reg64 VirtualFrame::reuseOrCopy(const Reg64& source) {
  const Reg64 result = reuseOrNew(source);
  moveRegister(registerOf(result), registerOf(source));
  return result;
}

Xmm VirtualFrame::reuseOrCopy(const Xmm& source) {
  if (isFree(registerOf(source))) return source;
  const Xmm result = newVector();
  masm_.movaps(result, source);
  return result;
}

Register VirtualFrame::cacheLocal(uint32_t local, RegisterSet kind) {
  if (const std::optional<Register> cached = state.registerOf(local)) return pin(*cached);
  const Register reg = allocate(kind);
  loadRegister(reg, localSlot(local));
  state.cacheLocal(local, reg);
  return reg;
}

void VirtualFrame::loadLocal(uint32_t local, RegisterSet kind, unsigned slots) {
  const std::optional<int64_t> constant = state.constantIn(local);
  pushOperand(constant ? Operand::constant(*constant) : Operand::in(cacheLocal(local, kind)), slots);
}

void VirtualFrame::storeLocal(uint32_t local, unsigned slots) {
  const Operand value = copyOf(height() - slots);
  drop(slots);
  const bool isNonNull = state.isNonNull(value);
  const std::optional<Register> previous = state.registerOf(local);
  state.forgetLocal(local);
  storeOperand(localSlot(local), value);
  if (isNonNull) state.nonNullLocals |= FrameState::bitOf(local);

  if (value.isConstant()) {
    if (state.constantLocals.size() < FrameState::kMaxConstantLocals)
      state.constantLocals.push_back({local, value.bits});
    // Staying in its register spares the next back edge a load.
    if (previous && !isVector(*previous) && isFree(*previous)) {
      masm_.mov(Reg64(*previous), value.bits);
      state.cacheLocal(local, *previous);
    }
    return;
  }
  Register home = value.reg;
  if (previous && isVector(*previous) == isVector(home) && isFree(*previous))
    home = *previous;
  else if (state.localRegisters & only(home))
    home = allocate(isVector(home) ? kVectorRegisters : kGeneralRegisters);
  moveRegister(pin(home), value.reg);
  state.cacheLocal(local, home);
  if (isNonNull) state.markNonNull(home);
}

void VirtualFrame::moveRegister(Register target, Register source) {
  if (target == source) return;
  if (isVector(target) && isVector(source))
    masm_.movaps(vectorOf(target), vectorOf(source));
  else if (isVector(target))
    masm_.movq(vectorOf(target), Reg64(source));
  else if (isVector(source))
    masm_.movq(Reg64(target), vectorOf(source));
  else
    masm_.mov(Reg64(target), Reg64(source));
}

void VirtualFrame::loadRegister(Register target, const Xbyak::Address& source) {
  if (isVector(target))
    masm_.movsd(vectorOf(target), source);
  else
    masm_.mov(Reg64(target), source);
}

void VirtualFrame::loadOperand(Register target, size_t index) {
  const Operand& operand = state.stack[index];
  if (operand.isInRegister()) {
    moveRegister(target, operand.reg);
  } else if (!operand.isConstant()) {
    loadRegister(target, stackSlot(index));
  } else if (isVector(target)) {
    masm_.mov(rdx, operand.bits);
    masm_.movq(vectorOf(target), rdx);
  } else {
    masm_.mov(Reg64(target), operand.bits);
  }
}

void VirtualFrame::storeOperand(const Xbyak::Address& target, const Operand& operand) {
  if (operand.isInRegister() && isVector(operand.reg)) {
    masm_.movsd(target, vectorOf(operand.reg));
  } else if (operand.isInRegister()) {
    masm_.mov(target, Reg64(operand.reg));
  } else if (std::in_range<int32_t>(operand.bits)) {
    masm_.mov(target, operand.bits);
  } else {
    masm_.mov(rdx, operand.bits);
    masm_.mov(target, rdx);
  }
}

void VirtualFrame::save(size_t index) {
  Operand& operand = state.stack[index];
  if (!std::exchange(operand.isSaved, true)) storeOperand(stackSlot(index), operand);
}

void VirtualFrame::saveStack(size_t count) {
  for (size_t i = 0; i < count; ++i) save(i);
}

void VirtualFrame::reloadRegisters() {
  // An operand goes first: the collector leaves a dead local stale, though its value may live on in the stack.
  RegisterSet loaded = 0;
  for (size_t i = 0; i < height(); ++i) {
    const Operand& operand = state.stack[i];
    if (!operand.isInRegister() || (loaded & only(operand.reg))) continue;
    loadRegister(operand.reg, stackSlot(i));
    loaded |= only(operand.reg);
  }
  forEachRegister(state.localRegisters & ~loaded,
                  [&](Register reg) { loadRegister(reg, localSlot(state.localIn[reg])); });
}

} // namespace hunch::baseline
