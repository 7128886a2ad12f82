#include "baseline/x86_64/MethodCompiler.h"
#include "runtime/Arithmetic.h"
#include "runtime/code/SlowPaths.h"

#include <llvm/Support/DivisionByConstantInfo.h>

namespace hunch::baseline {

using enum Opcode;

namespace {

unsigned distance(Opcode from, Opcode to) { return static_cast<unsigned>(to) - static_cast<unsigned>(from); }

/// `operation` is the int form of the instruction.
template <class T>
T fold(Opcode operation, T left, T right) {
  namespace arithmetic = runtime::arithmetic;
  switch (operation) {
  case Iadd: return arithmetic::add(left, right);
  case Isub: return arithmetic::subtract(left, right);
  case Imul: return arithmetic::multiply(left, right);
  case Idiv: return arithmetic::divide(left, right);
  case Irem: return arithmetic::remainder(left, right);
  case Ishl: return arithmetic::shiftLeft(left, right);
  case Ishr: return arithmetic::shiftRight(left, right);
  case Iushr: return arithmetic::shiftRightUnsigned(left, right);
  case Iand: return left & right;
  case Ior: return left | right;
  default: return left ^ right;
  }
}

} // namespace

void MethodCompiler::compileArithmetic(Opcode opcode) {
  // The first operations come in four types each, and the others in two.
  constexpr BasicType kTypes[] = {BasicType::Int, BasicType::Long, BasicType::Float, BasicType::Double};
  const unsigned form = distance(Iadd, opcode) % (opcode < Ishl ? 4 : 2);
  const auto operation = static_cast<Opcode>(static_cast<unsigned>(opcode) - form);
  const unsigned slots = slotCount(kTypes[form]);
  if (operation == Ineg) return compileNegation(kTypes[form]);
  if (registersFor(kTypes[form]) == kVectorRegisters) return compileFloatOperation(operation, slots);

  const bool isShift = operation >= Ishl && operation <= Iushr;
  const bool isDivision = operation == Idiv || operation == Irem;
  const unsigned rightSlots = isShift ? 1 : slots;
  const std::optional<int64_t> left = constantAt(slots + rightSlots);
  if (const std::optional<int64_t> right = constantAt(rightSlots); left && right && (!isDivision || *right != 0)) {
    drop(slots + rightSlots);
    const int64_t result = slots == 2 ? fold<int64_t>(operation, *left, *right)
                                      : fold(operation, static_cast<int32_t>(*left), static_cast<int32_t>(*right));
    return pushOperand(Operand::constant(result), slots);
  }
  if (isShift) return compileShift(operation, slots);
  if (isDivision) return compileDivision(operation == Irem, slots);
  compileIntegerOperation(operation, slots);
}

void MethodCompiler::compileIntegerOperation(Opcode operation, unsigned slots) {
  const bool swaps = operation != Isub && immediateAt(2 * slots);
  const std::optional<int32_t> immediate = immediateAt(swaps ? 2 * slots : slots);
  const Reg64 left = generalAt(swaps ? slots : 2 * slots);
  const Reg64 right = immediate ? left : generalAt(slots);
  drop(2 * slots);
  const bool hasThreeOperands = operation == Iadd || (operation == Imul && immediate);
  const Reg64 result = hasThreeOperands ? reuseOrNew(left) : reuseOrCopy(left);
  const Xbyak::Reg32e target = sized(result, slots);
  const auto apply = [&](const auto& source) {
    switch (operation) {
    case Isub: return sub(target, source);
    case Iand: return and_(target, source);
    case Ior: return or_(target, source);
    default: return xor_(target, source);
    }
  };
  if (operation == Iadd)
    lea(target, ptr[immediate ? left + *immediate : left + right]);
  else if (operation == Imul)
    immediate ? imul(target, sized(left, slots), *immediate) : imul(target, sized(right, slots));
  else
    immediate ? apply(*immediate) : apply(sized(right, slots));
  pushRegister(result, slots);
}

void MethodCompiler::compileShift(Opcode operation, unsigned slots) {
  const std::optional<int32_t> immediate = immediateAt(1);
  if (!immediate) loadOperand(registerOf(rcx), height() - 1);
  drop(1);
  const Reg64 value = generalAt(slots);
  drop(slots);
  const Reg64 result = reuseOrCopy(value);
  const auto shift = [&, target = sized(result, slots)](const auto& count) {
    operation == Ishl ? shl(target, count) : operation == Ishr ? sar(target, count) : shr(target, count);
  };
  immediate ? shift(*immediate & static_cast<int>((32 * slots) - 1)) : shift(cl);
  pushRegister(result, slots);
}

void MethodCompiler::compileDivision(bool wantsRemainder, unsigned slots) {
  if (const std::optional<int64_t> constant = constantAt(slots); constant && (*constant < -1 || *constant > 1))
    return divideByConstant(*constant, wantsRemainder, slots);
  const Reg64 dividend = generalAt(2 * slots);
  const Xbyak::Reg32e divisor = sized(generalAt(slots), slots);
  test(divisor, divisor);
  exitIf(Condition::Equal);
  drop(2 * slots);
  const Reg64 result = reuseOrNew(dividend);
  const Label done = newLabel();
  mov(rax, dividend);
  // The processor traps on the least number divided by -1.
  cmp(divisor, -1);
  jump(Condition::Equal, outOfLine(done, [&] {
         neg(rax);
         xor_(edx, edx);
       }));
  if (slots == 2) {
    // Most longs are small, and on many processors the narrow division is several times faster.
    mov(rdx, rax);
    or_(rdx, divisor);
    shr(rdx, 32);
    jump(Condition::NotEqual, outOfLine(done, [&] {
           cqo();
           idiv(divisor);
         }));
    div(divisor.cvt32());
  } else {
    cdq();
    idiv(divisor);
  }
  bind(done);
  mov(result, wantsRemainder ? rdx : rax);
  pushRegister(result, slots);
}

void MethodCompiler::divideByConstant(int64_t divisor, bool wantsRemainder, unsigned slots) {
  const unsigned bits = 32 * slots;
  const auto reciprocal = llvm::SignedDivisionByConstantInfo::get(llvm::APInt(bits, divisor, true));
  const int64_t magic = reciprocal.Magic.getSExtValue();
  const Reg64 source = generalAt(2 * slots);
  drop(2 * slots);
  const Reg64 result = reuseOrNew(source);
  const Xbyak::Reg32e dividend = sized(source, slots);
  const Xbyak::Reg32e quotient = sized(rdx, slots);
  const Xbyak::Reg32e scratch = sized(rax, slots);
  if (slots == 2) {
    mov(rax, magic);
    imul(source);
  } else {
    movsxd(rdx, dividend);
    imul(rdx, rdx, static_cast<int32_t>(magic));
    sar(rdx, 32);
  }
  if (divisor > 0 && magic < 0) add(quotient, dividend);
  if (divisor < 0 && magic > 0) sub(quotient, dividend);
  sar(quotient, static_cast<int>(reciprocal.ShiftAmount));
  mov(scratch, quotient);
  shr(scratch, static_cast<int>(bits - 1));
  add(quotient, scratch);
  if (wantsRemainder) {
    mov(rax, divisor);
    imul(quotient, scratch);
    moveRegister(registerOf(result), registerOf(source));
    sub(sized(result, slots), quotient);
  } else {
    mov(result, rdx);
  }
  pushRegister(result, slots);
}

void MethodCompiler::compileFloatOperation(Opcode operation, unsigned slots) {
  const bool isDouble = slots == 2;
  if (operation == Irem) {
    // The remainder is exact, so that of two floats may be taken as doubles.
    const Xmm left = vectorAt(2 * slots);
    const Xmm right = vectorAt(slots);
    isDouble ? movaps(xmm0, left) : cvtss2sd(xmm0, left);
    isDouble ? movaps(xmm1, right) : cvtss2sd(xmm1, right);
    drop(2 * slots);
    callLeaf(runtime::kFloatRemainder, {});
    const Xmm result = newVector();
    isDouble ? movaps(result, xmm0) : cvtsd2ss(result, xmm0);
    return pushRegister(result, slots);
  }
  const Xmm left = vectorAt(2 * slots);
  const Xmm right = vectorAt(slots);
  drop(2 * slots);
  const Xmm result = reuseOrCopy(left);
  switch (operation) {
  case Iadd: isDouble ? addsd(result, right) : addss(result, right); break;
  case Isub: isDouble ? subsd(result, right) : subss(result, right); break;
  case Imul: isDouble ? mulsd(result, right) : mulss(result, right); break;
  default: isDouble ? divsd(result, right) : divss(result, right);
  }
  pushRegister(result, slots);
}

void MethodCompiler::changeSignBit(unsigned slots, bool clears) {
  const Xmm value = vectorAt(slots);
  drop(slots);
  const Xmm result = reuseOrCopy(value);
  const uint64_t signBit = uint64_t{1} << ((32 * slots) - 1);
  mov(rax, clears ? signBit - 1 : signBit);
  movq(xmm0, rax);
  clears ? andps(result, xmm0) : xorps(result, xmm0);
  pushRegister(result, slots);
}

void MethodCompiler::compileNegation(BasicType type) {
  const unsigned slots = slotCount(type);
  if (registersFor(type) == kVectorRegisters) return changeSignBit(slots, false);
  const Reg64 value = generalAt(slots);
  drop(slots);
  const Reg64 result = reuseOrCopy(value);
  neg(sized(result, slots));
  pushRegister(result, slots);
}

void MethodCompiler::compileConversion(Opcode opcode) {
  using enum BasicType;
  if (opcode >= I2b) return narrowTop(opcode == I2b ? Byte : opcode == I2c ? Char : Short);
  // Each of the four types converts to the three others, in this order.
  constexpr BasicType kTypes[] = {Int, Long, Float, Double};
  const unsigned row = distance(I2l, opcode) / 3;
  const unsigned column = distance(I2l, opcode) % 3;
  const BasicType from = kTypes[row];
  const BasicType to = kTypes[column < row ? column : column + 1];
  const unsigned fromSlots = slotCount(from);
  const unsigned toSlots = slotCount(to);

  if (registersFor(to) == kVectorRegisters) {
    const bool isFromInteger = registersFor(from) == kGeneralRegisters;
    const Xbyak::Reg value = isFromInteger ? Xbyak::Reg(sized(generalAt(fromSlots), fromSlots)) : vectorAt(fromSlots);
    drop(fromSlots);
    const Xmm result = newVector();
    xorps(result, result); // The conversion would wait for the register's old value.
    if (isFromInteger)
      to == Double ? cvtsi2sd(result, value) : cvtsi2ss(result, value);
    else
      to == Double ? cvtss2sd(result, value) : cvtsd2ss(result, value);
    return pushRegister(result, toSlots);
  }
  if (registersFor(from) == kVectorRegisters) return convertToInteger(fromSlots, toSlots);
  if (const std::optional<int64_t> constant = constantAt(fromSlots)) {
    drop(fromSlots);
    return pushOperand(Operand::constant(static_cast<int32_t>(*constant)), toSlots);
  }
  if (to == Int) return drop(1);
  const Reg64 value = generalAt(1);
  drop(1);
  const Reg64 result = reuseOrNew(value);
  movsxd(result, value.cvt32());
  pushRegister(result, 2);
}

void MethodCompiler::convertToInteger(unsigned fromSlots, unsigned toSlots) {
  const Xmm value = vectorAt(fromSlots);
  drop(fromSlots);
  const Reg64 result = newGeneral();
  const Xbyak::Reg32e target = sized(result, toSlots);
  const Label done = newLabel();
  fromSlots == 2 ? cvttsd2si(target, value) : cvttss2si(target, value);
  // The processor gives the least number for all that does not fit, and only that number overflows here.
  cmp(target, 1);
  jump(Condition::Overflow, outOfLine(done, [&] {
         xorps(xmm0, xmm0);
         fromSlots == 2 ? ucomisd(value, xmm0) : ucomiss(value, xmm0);
         lea(rax, ptr[result - 1]);
         mov(ecx, 0);
         cmova(result, rax);
         cmovp(result, rcx);
       }));
  bind(done);
  pushRegister(result, toSlots);
}

/// Cuts the int on top down to `type`, if that is narrower.
void MethodCompiler::narrowTop(BasicType type) {
  if (type == BasicType::Void || sizeInBytes(type) >= sizeof(int32_t)) return;
  if (const std::optional<int64_t> constant = constantAt(1)) {
    peek(1) = Operand::constant(runtime::narrow(*constant, type).asInt());
    return;
  }
  const Reg64 value = generalAt(1);
  drop(1);
  const Xbyak::Reg32 result = (type == BasicType::Boolean ? reuseOrCopy(value) : reuseOrNew(value)).cvt32();
  switch (type) {
  case BasicType::Boolean: and_(result, 1); break;
  case BasicType::Byte: movsx(result, value.cvt8()); break;
  case BasicType::Char: movzx(result, value.cvt16()); break;
  default: movsx(result, value.cvt16());
  }
  pushRegister(result);
}

} // namespace hunch::baseline
