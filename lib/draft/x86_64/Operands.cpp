#include "draft/x86_64/Operands.h"

#include <llvm/Support/MathExtras.h>

namespace hunch::draft {

using ir::Node;

namespace {

constexpr int kRex = 0x40;
constexpr int kRexWide = 0x48;
constexpr int kBothAreRegisters = 0xC0;

/// An instruction of the 0F map on two registers. `rex` also makes the low bytes of all sixteen available.
void emitConditional(Assembler& masm, int rex, int opcode, Condition condition, unsigned reg, unsigned operand) {
  masm.db(static_cast<int>(rex | ((reg >> 3) << 2) | (operand >> 3)));
  masm.db(0x0F);
  masm.db(opcode | static_cast<int>(condition));
  masm.db(static_cast<int>(kBothAreRegisters | ((reg & 7) << 3) | (operand & 7)));
}

} // namespace

Xbyak::Address MemoryOperand::sized(Assembler& masm, unsigned bytes) const {
  if (isInThread) masm.putSeg(Xbyak::util::gs);
  return Xbyak::AddressFrame(8 * bytes)[expression];
}

MemoryOperand resolveAddress(Unit& unit, const Node& node, ir::Place place) {
  int64_t displacement = place.offset;
  Xbyak::RegExp expression;
  const auto add = [&](const Node* part, int scale) {
    if (part->isLiteral() && bitsOf(*part) <= INT32_MAX)
      if (const int64_t sum = displacement + (static_cast<int64_t>(bitsOf(*part)) * scale); llvm::isInt<32>(sum)) {
        displacement = sum;
        return;
      }
    expression = expression + (quad(unit.registers.use(part)) * scale);
  };
  if (!place.isInThread) add(node.inputs[0], 1);
  if (place.scale != 0) add(node.inputs[place.inputCount() - 1], place.scale);
  return {expression + static_cast<size_t>(displacement), place.isInThread};
}

std::optional<int32_t> immediateOf(const Node& value) {
  if (!value.isLiteral()) return std::nullopt;
  const auto bits = static_cast<int64_t>(bitsOf(value));
  if (isWide(value.result) && !llvm::isInt<32>(bits)) return std::nullopt;
  return static_cast<int32_t>(bits);
}

Source resolveSource(Unit& unit, const Node& value) {
  if (unit.selection.isFolded(value)) return resolveAddress(unit, value, value.as<ir::Access>().place);
  if (const std::optional<int32_t> immediate = immediateOf(value)) return *immediate;
  return unit.registers.use(&value);
}

void compareFloatingPoint(Assembler& masm, bool isDouble, const Xbyak::Xmm& left, const Xbyak::Xmm& right) {
  isDouble ? masm.vucomisd(left, right) : masm.vucomiss(left, right);
}

void emitSetIf(Assembler& masm, Condition condition, Register target) {
  emitConditional(masm, kRex, 0x90, condition, 0, indexOf(target));
}

void emitMoveIf(Assembler& masm, Condition condition, Register target, Register source) {
  emitConditional(masm, kRexWide, 0x40, condition, indexOf(target), indexOf(source));
}

} // namespace hunch::draft
