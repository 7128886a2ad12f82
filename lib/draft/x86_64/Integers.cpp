#include "draft/x86_64/Operands.h"

#include <llvm/Support/DivisionByConstantInfo.h>

namespace hunch::draft {

// An int always has zeros in the upper half of its register, so it serves as an index as it is.

using namespace ir;

namespace {

/// The operands in the better order, if they may be swapped: first the one that can be overwritten.
std::pair<const Node*, const Node*> orderOperands(const Unit& unit, const Node& node) {
  const Node* left = node.inputs[0];
  const Node* right = node.inputs[1];
  const bool swaps = node.commutes() && !right->isLiteral() && !unit.selection.isFolded(*right) &&
                     (left->isLiteral() || unit.registers.outlives(*left));
  return swaps ? std::pair(right, left) : std::pair(left, right);
}

template <class Emit>
void emitInPlace(Unit& unit, const Node& node, Emit emit) {
  const auto [left, right] = orderOperands(unit, node);
  const Source source = resolveSource(unit, *right);
  const Xbyak::Reg32e result = sized(unit.registers.defineOver(left), node.result);
  withSource(unit.masm, source, isWide(node.result), [&](const auto& operand) { emit(result, operand); });
}

void emitAdd(Unit& unit, const Node& node) {
  const auto [left, right] = orderOperands(unit, node);
  if (unit.selection.isFolded(*right) || !unit.registers.outlives(*left))
    return emitInPlace(unit, node, [&](const auto& to, const auto& from) { unit.masm.add(to, from); });
  const Xbyak::Reg64 base = quad(unit.registers.use(left));
  const std::optional<int32_t> immediate = immediateOf(*right);
  const Xbyak::RegExp sum = immediate ? base + static_cast<size_t>(*immediate) : base + quad(unit.registers.use(right));
  unit.masm.lea(sized(unit.registers.define(), node.result), Xbyak::util::ptr[sum]);
}

void emitMultiply(Unit& unit, const Node& node) {
  const auto [left, right] = orderOperands(unit, node);
  const std::optional<int32_t> immediate = immediateOf(*right);
  const Xbyak::Reg32e factor = sized(unit.registers.use(immediate ? left : right), node.result);
  if (immediate) return unit.masm.imul(sized(unit.registers.define(), node.result), factor, *immediate);
  unit.masm.imul(sized(unit.registers.defineOver(left), node.result), factor);
}

// The processor masks the count just as Java does.
void emitShift(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  if (const std::optional<int32_t> immediate = immediateOf(*node.inputs[1])) {
    const Xbyak::Reg32e result = sized(unit.registers.defineOver(node.inputs[0]), node.result);
    const int count = *immediate & (result.getBit() - 1);
    if (node.is(Op::Shl)) return masm.shl(result, count);
    return node.is(Op::Shr) ? masm.sar(result, count) : masm.shr(result, count);
  }
  const Xbyak::Reg32e value = sized(unit.registers.use(node.inputs[0]), node.result);
  const Xbyak::Reg32e count = sized(unit.registers.use(node.inputs[1]), node.result);
  const Xbyak::Reg32e result = sized(unit.registers.define(), node.result);
  if (node.is(Op::Shl)) return masm.shlx(result, value, count);
  node.is(Op::Shr) ? masm.sarx(result, value, count) : masm.shrx(result, value, count);
}

/// The two registers of a product or a quotient.
struct Accumulator {
  Accumulator(Registers& registers, Type type) : low(sized(Register::Rax, type)), high(sized(Register::Rdx, type)) {
    registers.vacate(setOf(Register::Rax, Register::Rdx));
  }

  Xbyak::Reg32e low;
  Xbyak::Reg32e high;
};

/// Multiplies by the reciprocal. The divisor is none of -1, 0 and 1.
void emitDivisionByConstant(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const auto [low, high] = Accumulator(unit.registers, node.result);
  const Xbyak::Reg32e dividend = sized(unit.registers.use(node.inputs[0]), node.result);
  const llvm::APInt divisor(low.getBit(), node.inputs[1]->bits(), /*isSigned=*/true);
  const auto [magic, shift] = llvm::SignedDivisionByConstantInfo::get(divisor);
  masm.mov(low, magic.getZExtValue());
  masm.imul(dividend);
  if (!divisor.isNegative() && magic.isNegative()) masm.add(high, dividend);
  if (divisor.isNegative() && magic.isStrictlyPositive()) masm.sub(high, dividend);
  masm.sar(high, static_cast<int>(shift));
  masm.mov(low, high);
  masm.shr(low, low.getBit() - 1);
  masm.add(low, high);
  unit.registers.defineIn(Register::Rax);
  if (node.is(Op::Div)) return;
  masm.mov(high, (-divisor).getZExtValue());
  masm.imul(low, high);
  masm.add(low, dividend);
}

void emitDivision(Unit& unit, const Node& node) {
  if (const Node& divisor = *node.inputs[1]; divisor.isConstant() && (divisor.bits() > 1 || divisor.bits() < -1))
    return emitDivisionByConstant(unit, node);
  Assembler& masm = unit.masm;
  const auto [low, high] = Accumulator(unit.registers, node.result);
  const Xbyak::Reg32e divisor = sized(unit.registers.use(node.inputs[1]), node.result);
  emitMove(masm, Home::of(Register::Rax), unit.registers.homeOf(*node.inputs[0]));
  // The processor would fault on MIN / -1.
  const Label done = masm.newLabel();
  masm.cmp(divisor, UINT32_MAX);
  masm.jump(Condition::Equal, masm.outOfLine(done, [&] {
    masm.neg(low);
    masm.xor_(high, high);
  }));
  isWide(node.result) ? masm.cqo() : masm.cdq();
  masm.idiv(divisor);
  masm.bind(done);
  unit.registers.defineIn(node.is(Op::Div) ? Register::Rax : Register::Rdx);
}

void emitMultiplyHigh(Unit& unit, const Node& node) {
  unit.registers.vacate(setOf(Register::Rax, Register::Rdx));
  const Register factor = unit.registers.use(node.inputs[1]);
  emitMove(unit.masm, Home::of(Register::Rax), unit.registers.homeOf(*node.inputs[0]));
  unit.masm.imul(quad(factor));
  unit.registers.defineIn(Register::Rdx);
}

void emitOverflowTest(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const Type type = node.inputs[0]->result;
  const Xbyak::Reg32e right = sized(unit.registers.use(node.inputs[1]), type);
  const Register left = unit.registers.use(node.inputs[0]);
  const Register result = unit.registers.define();
  const Xbyak::Reg32e scratch = sized(kScratch, type);
  masm.mov(scratch, sized(left, type));
  switch (node.as<MathFunction>()) {
  case MathFunction::AddOverflows: masm.add(scratch, right); break;
  case MathFunction::SubtractOverflows: masm.sub(scratch, right); break;
  default: masm.imul(scratch, right); break;
  }
  masm.seto(lowByte(result));
  masm.movzx(half(result), lowByte(result));
}

void emitExtreme(Unit& unit, const Node& node) {
  const Register other = unit.registers.use(node.inputs[1]);
  const Register result = unit.registers.defineOver(node.inputs[0]);
  unit.masm.cmp(sized(other, node.result), sized(result, node.result));
  emitMoveIf(unit.masm, node.as<MathFunction>() == MathFunction::Min ? Condition::Less : Condition::Greater, result,
             other);
}

void emitUnaryMath(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const Type type = node.inputs[0]->result;
  const Xbyak::Reg32e value = sized(unit.registers.defineOver(node.inputs[0]), type);
  switch (node.as<MathFunction>()) {
  case MathFunction::LeadingZeros: return masm.lzcnt(value, value);
  case MathFunction::TrailingZeros: return masm.tzcnt(value, value);
  case MathFunction::BitCount: return masm.popcnt(value, value);
  case MathFunction::ReverseBytes: return masm.bswap(value);
  case MathFunction::Abs:
    masm.mov(sized(kScratch, type), value);
    masm.neg(value);
    return masm.cmovs(value, sized(kScratch, type));
  default: fatal("a draft has no code for this function of an integer");
  }
}

} // namespace

void emitIntegerArithmetic(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  switch (node.op) {
  case Op::Add: return emitAdd(unit, node);
  case Op::Sub: return emitInPlace(unit, node, [&](const auto& to, const auto& from) { masm.sub(to, from); });
  case Op::And: return emitInPlace(unit, node, [&](const auto& to, const auto& from) { masm.and_(to, from); });
  case Op::Or: return emitInPlace(unit, node, [&](const auto& to, const auto& from) { masm.or_(to, from); });
  case Op::Xor: return emitInPlace(unit, node, [&](const auto& to, const auto& from) { masm.xor_(to, from); });
  case Op::Mul: return emitMultiply(unit, node);
  case Op::Div:
  case Op::Rem: return emitDivision(unit, node);
  case Op::Neg: return masm.neg(sized(unit.registers.defineOver(node.inputs[0]), node.result));
  default: return emitShift(unit, node);
  }
}

void emitIntegerConversion(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  if (!node.is(Op::Convert) && !node.is(Op::Narrow)) {
    unit.registers.defineOver(node.inputs[0]); // The bits stay as they are.
    return;
  }
  const Register value = unit.registers.use(node.inputs[0]);
  const Register result = unit.registers.define();
  if (node.is(Op::Convert) && isWide(node.result))
    return isWide(node.inputs[0]->result) ? masm.mov(quad(result), quad(value))
                                          : masm.movsxd(quad(result), half(value));
  switch (node.is(Op::Narrow) ? node.valueType() : BasicType::Int) {
  case BasicType::Byte: return masm.movsx(half(result), lowByte(value));
  case BasicType::Short: return masm.movsx(half(result), quad(value).cvt16());
  case BasicType::Char: return masm.movzx(half(result), quad(value).cvt16());
  case BasicType::Boolean: masm.mov(half(result), half(value)); return masm.and_(half(result), 1);
  default: return masm.mov(half(result), half(value));
  }
}

void emitIntegerMath(Unit& unit, const Node& node) {
  switch (node.as<MathFunction>()) {
  case MathFunction::AddOverflows:
  case MathFunction::SubtractOverflows:
  case MathFunction::MultiplyOverflows: return emitOverflowTest(unit, node);
  case MathFunction::Min:
  case MathFunction::Max: return emitExtreme(unit, node);
  case MathFunction::MultiplyHigh: return emitMultiplyHigh(unit, node);
  default: return emitUnaryMath(unit, node);
  }
}

} // namespace hunch::draft
