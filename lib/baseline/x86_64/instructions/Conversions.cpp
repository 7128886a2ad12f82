#include "baseline/x86_64/instructions/Conversions.h"

#include "runtime/Arithmetic.h"

namespace hunch::baseline {

using enum Opcode;

void Conversions::compileConversion(Opcode opcode) {
  using enum BasicType;
  if (opcode >= I2b) return narrowTop(opcode == I2b ? Byte : opcode == I2c ? Char : Short);
  // Each of the four types converts to the three others, in this order.
  constexpr BasicType kTypes[] = {Int, Long, Float, Double};
  const unsigned place = static_cast<unsigned>(opcode) - static_cast<unsigned>(I2l);
  const unsigned row = place / 3;
  const unsigned column = place % 3;
  const BasicType from = kTypes[row];
  const BasicType to = kTypes[column < row ? column : column + 1];
  const unsigned fromSlots = slotCount(from);
  const unsigned toSlots = slotCount(to);

  if (registersFor(to) == kVectorRegisters) {
    const bool isFromInteger = registersFor(from) == kGeneralRegisters;
    const Xbyak::Reg value =
        isFromInteger ? Xbyak::Reg(sized(frame.generalAt(fromSlots), fromSlots)) : frame.vectorAt(fromSlots);
    frame.drop(fromSlots);
    const Xmm result = frame.newVector();
    masm.xorps(result, result); // The conversion would wait for the register's old value.
    if (isFromInteger)
      to == Double ? masm.cvtsi2sd(result, value) : masm.cvtsi2ss(result, value);
    else
      to == Double ? masm.cvtss2sd(result, value) : masm.cvtsd2ss(result, value);
    return frame.pushRegister(result, toSlots);
  }
  if (registersFor(from) == kVectorRegisters) return convertToInteger(fromSlots, toSlots);
  if (const std::optional<int64_t> constant = frame.constantAt(fromSlots)) {
    frame.drop(fromSlots);
    return frame.pushOperand(Operand::constant(static_cast<int32_t>(*constant)), toSlots);
  }
  if (to == Int) return frame.drop(1);
  const Reg64 value = frame.generalAt(1);
  frame.drop(1);
  const Reg64 result = frame.reuseOrNew(value);
  masm.movsxd(result, value.cvt32());
  frame.pushRegister(result, 2);
}

void Conversions::convertToInteger(unsigned fromSlots, unsigned toSlots) {
  const Xmm value = frame.vectorAt(fromSlots);
  frame.drop(fromSlots);
  const Reg64 result = frame.newGeneral();
  const Xbyak::Reg32e target = sized(result, toSlots);
  const Label done = masm.newLabel();
  fromSlots == 2 ? masm.cvttsd2si(target, value) : masm.cvttss2si(target, value);
  // The processor gives the least number for all that does not fit, and only that number overflows here.
  masm.cmp(target, 1);
  masm.jump(Condition::Overflow, masm.outOfLine(done, [&] {
    masm.xorps(xmm0, xmm0);
    fromSlots == 2 ? masm.ucomisd(value, xmm0) : masm.ucomiss(value, xmm0);
    masm.lea(rax, ptr[result - 1]);
    masm.mov(ecx, 0);
    masm.cmova(result, rax);
    masm.cmovp(result, rcx);
  }));
  masm.bind(done);
  frame.pushRegister(result, toSlots);
}

void Conversions::narrowTop(BasicType type) {
  if (type == BasicType::Void || sizeInBytes(type) >= sizeof(int32_t)) return;
  if (const std::optional<int64_t> constant = frame.constantAt(1)) {
    frame.peek(1) = Operand::constant(runtime::narrow(*constant, type).asInt());
    return;
  }
  const Reg64 value = frame.generalAt(1);
  frame.drop(1);
  const Xbyak::Reg32 result = (type == BasicType::Boolean ? frame.reuseOrCopy(value) : frame.reuseOrNew(value)).cvt32();
  switch (type) {
  case BasicType::Boolean: masm.and_(result, 1); break;
  case BasicType::Byte: masm.movsx(result, value.cvt8()); break;
  case BasicType::Char: masm.movzx(result, value.cvt16()); break;
  default: masm.movsx(result, value.cvt16());
  }
  frame.pushRegister(result);
}

} // namespace hunch::baseline
