#include "baseline/x86_64/instructions/Arithmetic.h"

#include "baseline/x86_64/RuntimeCalls.h"
#include "runtime/Arithmetic.h"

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

void Arithmetic::compileArithmetic(Opcode opcode) {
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
  const std::optional<int64_t> left = frame.constantAt(slots + rightSlots);
  if (const std::optional<int64_t> right = frame.constantAt(rightSlots);
      left && right && (!isDivision || *right != 0)) {
    frame.drop(slots + rightSlots);
    const int64_t result = slots == 2 ? fold<int64_t>(operation, *left, *right)
                                      : fold(operation, static_cast<int32_t>(*left), static_cast<int32_t>(*right));
    return frame.pushOperand(Operand::constant(result), slots);
  }
  if (isShift) return compileShift(operation, slots);
  if (isDivision) return compileDivision(operation == Irem, slots);
  compileIntegerOperation(operation, slots);
}

void Arithmetic::compileIntegerOperation(Opcode operation, unsigned slots) {
  const bool swaps = operation != Isub && frame.immediateAt(2 * slots);
  const std::optional<int32_t> immediate = frame.immediateAt(swaps ? 2 * slots : slots);
  const Reg64 left = frame.generalAt(swaps ? slots : 2 * slots);
  const Reg64 right = immediate ? left : frame.generalAt(slots);
  frame.drop(2 * slots);
  const bool hasThreeOperands = operation == Iadd || (operation == Imul && immediate);
  const Reg64 result = hasThreeOperands ? frame.reuseOrNew(left) : frame.reuseOrCopy(left);
  const Xbyak::Reg32e target = sized(result, slots);
  const auto apply = [&](const auto& source) {
    switch (operation) {
    case Isub: return masm.sub(target, source);
    case Iand: return masm.and_(target, source);
    case Ior: return masm.or_(target, source);
    default: return masm.xor_(target, source);
    }
  };
  if (operation == Iadd)
    masm.lea(target, ptr[immediate ? left + *immediate : left + right]);
  else if (operation == Imul)
    immediate ? masm.imul(target, sized(left, slots), *immediate) : masm.imul(target, sized(right, slots));
  else
    immediate ? apply(*immediate) : apply(sized(right, slots));
  frame.pushRegister(result, slots);
}

void Arithmetic::compileShift(Opcode operation, unsigned slots) {
  const std::optional<int32_t> immediate = frame.immediateAt(1);
  if (!immediate) frame.loadOperand(registerOf(rcx), frame.height() - 1);
  frame.drop(1);
  const Reg64 value = frame.generalAt(slots);
  frame.drop(slots);
  const Reg64 result = frame.reuseOrCopy(value);
  const auto shift = [&, target = sized(result, slots)](const auto& count) {
    operation == Ishl ? masm.shl(target, count) : operation == Ishr ? masm.sar(target, count) : masm.shr(target, count);
  };
  immediate ? shift(*immediate & static_cast<int>((32 * slots) - 1)) : shift(cl);
  frame.pushRegister(result, slots);
}

void Arithmetic::compileDivision(bool wantsRemainder, unsigned slots) {
  if (const std::optional<int64_t> constant = frame.constantAt(slots); constant && (*constant < -1 || *constant > 1))
    return divideByConstant(*constant, wantsRemainder, slots);
  const Reg64 dividend = frame.generalAt(2 * slots);
  const Xbyak::Reg32e divisor = sized(frame.generalAt(slots), slots);
  masm.test(divisor, divisor);
  exits.exitIf(Condition::Equal);
  frame.drop(2 * slots);
  const Reg64 result = frame.reuseOrNew(dividend);
  const Label done = masm.newLabel();
  masm.mov(rax, dividend);
  // The processor traps on the least number divided by -1.
  masm.cmp(divisor, -1);
  masm.jump(Condition::Equal, masm.outOfLine(done, [&] {
    masm.neg(rax);
    masm.xor_(edx, edx);
  }));
  if (slots == 2) {
    // Most longs are small, and on many processors the narrow division is several times faster.
    masm.mov(rdx, rax);
    masm.or_(rdx, divisor);
    masm.shr(rdx, 32);
    masm.jump(Condition::NotEqual, masm.outOfLine(done, [&] {
      masm.cqo();
      masm.idiv(divisor);
    }));
    masm.div(divisor.cvt32());
  } else {
    masm.cdq();
    masm.idiv(divisor);
  }
  masm.bind(done);
  masm.mov(result, wantsRemainder ? rdx : rax);
  frame.pushRegister(result, slots);
}

void Arithmetic::divideByConstant(int64_t divisor, bool wantsRemainder, unsigned slots) {
  const unsigned bits = 32 * slots;
  const auto reciprocal = llvm::SignedDivisionByConstantInfo::get(llvm::APInt(bits, divisor, true));
  const int64_t magic = reciprocal.Magic.getSExtValue();
  const Reg64 source = frame.generalAt(2 * slots);
  frame.drop(2 * slots);
  const Reg64 result = frame.reuseOrNew(source);
  const Xbyak::Reg32e dividend = sized(source, slots);
  const Xbyak::Reg32e quotient = sized(rdx, slots);
  const Xbyak::Reg32e scratch = sized(rax, slots);
  if (slots == 2) {
    masm.mov(rax, magic);
    masm.imul(source);
  } else {
    masm.movsxd(rdx, dividend);
    masm.imul(rdx, rdx, static_cast<int32_t>(magic));
    masm.sar(rdx, 32);
  }
  if (divisor > 0 && magic < 0) masm.add(quotient, dividend);
  if (divisor < 0 && magic > 0) masm.sub(quotient, dividend);
  masm.sar(quotient, static_cast<int>(reciprocal.ShiftAmount));
  masm.mov(scratch, quotient);
  masm.shr(scratch, static_cast<int>(bits - 1));
  masm.add(quotient, scratch);
  if (wantsRemainder) {
    masm.mov(rax, divisor);
    masm.imul(quotient, scratch);
    frame.moveRegister(registerOf(result), registerOf(source));
    masm.sub(sized(result, slots), quotient);
  } else {
    masm.mov(result, rdx);
  }
  frame.pushRegister(result, slots);
}

void Arithmetic::compileFloatOperation(Opcode operation, unsigned slots) {
  const bool isDouble = slots == 2;
  if (operation == Irem) {
    // The remainder is exact, so that of two floats may be taken as doubles.
    const Xmm left = frame.vectorAt(2 * slots);
    const Xmm right = frame.vectorAt(slots);
    isDouble ? masm.movaps(xmm0, left) : masm.cvtss2sd(xmm0, left);
    isDouble ? masm.movaps(xmm1, right) : masm.cvtss2sd(xmm1, right);
    frame.drop(2 * slots);
    RuntimeCalls(unit).callLeaf(runtime::kFloatRemainder, {});
    const Xmm result = frame.newVector();
    isDouble ? masm.movaps(result, xmm0) : masm.cvtsd2ss(result, xmm0);
    return frame.pushRegister(result, slots);
  }
  const Xmm left = frame.vectorAt(2 * slots);
  const Xmm right = frame.vectorAt(slots);
  frame.drop(2 * slots);
  const Xmm result = frame.reuseOrCopy(left);
  switch (operation) {
  case Iadd: isDouble ? masm.addsd(result, right) : masm.addss(result, right); break;
  case Isub: isDouble ? masm.subsd(result, right) : masm.subss(result, right); break;
  case Imul: isDouble ? masm.mulsd(result, right) : masm.mulss(result, right); break;
  default: isDouble ? masm.divsd(result, right) : masm.divss(result, right);
  }
  frame.pushRegister(result, slots);
}

void Arithmetic::changeSignBit(unsigned slots, bool clears) {
  const Xmm value = frame.vectorAt(slots);
  frame.drop(slots);
  const Xmm result = frame.reuseOrCopy(value);
  const uint64_t signBit = uint64_t{1} << ((32 * slots) - 1);
  masm.mov(rax, clears ? signBit - 1 : signBit);
  masm.movq(xmm0, rax);
  clears ? masm.andps(result, xmm0) : masm.xorps(result, xmm0);
  frame.pushRegister(result, slots);
}

void Arithmetic::compileNegation(BasicType type) {
  const unsigned slots = slotCount(type);
  if (registersFor(type) == kVectorRegisters) return changeSignBit(slots, false);
  const Reg64 value = frame.generalAt(slots);
  frame.drop(slots);
  const Reg64 result = frame.reuseOrCopy(value);
  masm.neg(sized(result, slots));
  frame.pushRegister(result, slots);
}

} // namespace hunch::baseline
