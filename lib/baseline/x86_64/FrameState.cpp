#include "baseline/x86_64/FrameState.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::baseline {

RegisterSet FrameState::stackRegisters() const {
  RegisterSet set = 0;
  for (const Operand& operand : stack)
    if (operand.isInRegister()) set |= only(operand.reg);
  return set;
}

std::optional<Register> FrameState::registerOf(uint32_t local) const {
  std::optional<Register> found;
  forEachRegister(localRegisters, [&](Register reg) {
    if (localIn[reg] == local) found = reg;
  });
  return found;
}

std::optional<int64_t> FrameState::constantIn(uint32_t local) const {
  for (const ConstantLocal& known : constantLocals)
    if (known.local == local) return known.bits;
  return std::nullopt;
}

void FrameState::cacheLocal(uint32_t local, Register reg) {
  localRegisters |= only(reg);
  localIn[reg] = local;
  nonNullRegisters &= ~only(reg);
  if (nonNullLocals & bitOf(local)) nonNullRegisters |= only(reg);
}

void FrameState::forgetLocal(uint32_t local) {
  if (const std::optional<Register> reg = registerOf(local)) localRegisters &= ~only(*reg);
  nonNullLocals &= ~bitOf(local);
  llvm::erase_if(constantLocals, [&](const ConstantLocal& known) { return known.local == local; });
}

void FrameState::markNonNull(Register reg) {
  nonNullRegisters |= only(reg);
  if (localRegisters & only(reg)) nonNullLocals |= bitOf(localIn[reg]);
}

void FrameState::forgetRegisters(RegisterSet registers) {
  for (Operand& operand : stack)
    if (operand.isInRegister() && (registers & only(operand.reg))) operand = {.isNonNull = isNonNull(operand)};
  localRegisters &= ~registers;
  nonNullRegisters &= ~registers;
}

void FrameState::intersect(const FrameState& other) {
  for (size_t i = 0; i < stack.size(); ++i) stack[i].isNonNull &= other.stack[i].isNonNull;
  localRegisters &= other.localRegisters;
  forEachRegister(localRegisters, [&](Register reg) {
    if (localIn[reg] != other.localIn[reg]) localRegisters &= ~only(reg);
  });
  nonNullRegisters &= other.nonNullRegisters;
  nonNullLocals &= other.nonNullLocals;
  llvm::erase_if(constantLocals,
                 [&](const ConstantLocal& known) { return !llvm::is_contained(other.constantLocals, known); });
}

} // namespace hunch::baseline
