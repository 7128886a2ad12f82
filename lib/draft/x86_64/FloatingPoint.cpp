#include "draft/x86_64/Operands.h"

namespace hunch::draft {

using namespace ir;
using Xbyak::Xmm;

namespace {

// The immediates of vroundsd, each with the bit that hides an inexact result.
constexpr uint8_t kToNearest = 8;
constexpr uint8_t kDown = 9;
constexpr uint8_t kUp = 10;

/// Puts a value with only its sign bit set into the scratch register.
Xmm loadSignBit(Assembler& masm, Type type) {
  emitMove(masm, Home::of(kVectorScratch), Home::ofBits(uint64_t{1} << (isWide(type) ? 63 : 31)));
  return vector(kVectorScratch);
}

// The processor gives MIN for whatever does not fit. Java wants 0 for NaN, and MAX for what is too large.
void emitTruncation(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const bool isDouble = isWide(node.inputs[0]->result);
  const Xmm value = vector(unit.registers.use(node.inputs[0]));
  const Xbyak::Reg32e result = sized(unit.registers.define(), node.result);
  const auto truncate = [&](const auto& to) { isDouble ? masm.vcvttsd2si(to, value) : masm.vcvttss2si(to, value); };
  isWide(node.result) ? truncate(result.cvt64()) : truncate(result.cvt32());
  const Label done = masm.newLabel();
  masm.cmp(result, 1); // Only MIN overflows.
  masm.jump(Condition::Overflow, masm.outOfLine(done, [&] {
    const Xmm zero = vector(kVectorScratch);
    masm.vxorps(zero, zero, zero);
    compareFloatingPoint(masm, isDouble, value, zero);
    masm.skipIf(Condition::BelowOrEqual, [&] { masm.not_(result); });
    masm.skipIf(!Condition::Parity, [&] { masm.xor_(result, result); });
  }));
  masm.bind(done);
}

void emitBitcast(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const Register value = unit.registers.use(node.inputs[0]);
  const Register result = unit.registers.define();
  if (isWide(node.result) || isVector(result)) return emitMove(masm, Home::of(result), Home::of(value));
  masm.vmovd(half(result), vector(value));
}

// The processor's minimum gives its second operand if either is NaN, and takes -0.0 and 0.0 for equal.
void emitExtreme(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const bool isDouble = isWide(node.result);
  const bool isMinimum = node.as<MathFunction>() == MathFunction::Min;
  const Xmm left = vector(unit.registers.use(node.inputs[0]));
  const Xmm right = vector(unit.registers.use(node.inputs[1]));
  const Xmm result = vector(unit.registers.defineApart());
  if (isMinimum)
    isDouble ? masm.vminsd(result, left, right) : masm.vminss(result, left, right);
  else
    isDouble ? masm.vmaxsd(result, left, right) : masm.vmaxss(result, left, right);
  compareFloatingPoint(masm, isDouble, left, right);
  masm.skipIf(Condition::NotEqual, [&] {
    masm.skipIf(Condition::Parity,
                [&] { isMinimum ? masm.vorps(result, left, right) : masm.vandps(result, left, right); });
    compareFloatingPoint(masm, isDouble, left, left);
    masm.skipIf(!Condition::Parity, [&] { masm.vmovaps(result, left); });
  });
}

void emitFusedMultiplyAdd(Unit& unit, const Node& node) {
  const Xmm left = vector(unit.registers.use(node.inputs[0]));
  const Xmm right = vector(unit.registers.use(node.inputs[1]));
  const Xmm result = vector(unit.registers.defineOver(node.inputs[2]));
  isWide(node.result) ? unit.masm.vfmadd231sd(result, left, right) : unit.masm.vfmadd231ss(result, left, right);
}

} // namespace

void emitFloatingArithmetic(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const bool isDouble = isWide(node.result);
  const Xmm left = vector(unit.registers.use(node.inputs[0]));
  const Xmm right = node.is(Op::Neg) ? loadSignBit(masm, node.result) : vector(unit.registers.use(node.inputs[1]));
  const Xmm result = vector(unit.registers.define());
  switch (node.op) {
  case Op::Add: return isDouble ? masm.vaddsd(result, left, right) : masm.vaddss(result, left, right);
  case Op::Sub: return isDouble ? masm.vsubsd(result, left, right) : masm.vsubss(result, left, right);
  case Op::Mul: return isDouble ? masm.vmulsd(result, left, right) : masm.vmulss(result, left, right);
  case Op::Div: return isDouble ? masm.vdivsd(result, left, right) : masm.vdivss(result, left, right);
  case Op::Neg: return masm.vxorps(result, left, right);
  default: fatal("a draft has no floating-point code for " + std::string(infoOf(node.op).name));
  }
}

void emitFloatingConversion(Unit& unit, const Node& node) {
  if (node.is(Op::Bitcast)) return emitBitcast(unit, node);
  if (!isFloatingPoint(node.result)) return emitTruncation(unit, node);
  Assembler& masm = unit.masm;
  const Type from = node.inputs[0]->result;
  const Register value = unit.registers.use(node.inputs[0]);
  const Xmm result = vector(unit.registers.define());
  if (from == node.result) return masm.vmovaps(result, vector(value));
  if (from == Type::Float) return masm.vcvtss2sd(result, vector(value), vector(value));
  if (from == Type::Double) return masm.vcvtsd2ss(result, vector(value), vector(value));
  masm.vxorps(result, result, result); // Or else the conversion would wait for what the register held.
  isWide(node.result) ? masm.vcvtsi2sd(result, result, sized(value, from))
                      : masm.vcvtsi2ss(result, result, sized(value, from));
}

void emitFloatingMath(Unit& unit, const Node& node) {
  using enum MathFunction;
  const MathFunction function = node.as<MathFunction>();
  if (function == Min || function == Max) return emitExtreme(unit, node);
  if (function == Fma) return emitFusedMultiplyAdd(unit, node);

  Assembler& masm = unit.masm;
  const bool isDouble = isWide(node.result);
  const Xmm value = vector(unit.registers.use(node.inputs[0]));
  const Xmm result = vector(unit.registers.define());
  const auto round = [&](uint8_t mode) {
    isDouble ? masm.vroundsd(result, value, value, mode) : masm.vroundss(result, value, value, mode);
  };
  switch (function) {
  case Sqrt: return isDouble ? masm.vsqrtsd(result, value, value) : masm.vsqrtss(result, value, value);
  case Abs: return masm.vandnps(result, loadSignBit(masm, node.result), value);
  case Floor: return round(kDown);
  case Ceil: return round(kUp);
  case Rint: return round(kToNearest);
  default: fatal("a draft has no code for this function of a floating-point number");
  }
}

} // namespace hunch::draft
