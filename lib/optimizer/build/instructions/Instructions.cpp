#include "optimizer/build/instructions/Instructions.h"

#include "optimizer/build/Bets.h"
#include "optimizer/build/Checks.h"
#include "optimizer/build/Exceptions.h"
#include "optimizer/build/Probes.h"
#include "optimizer/build/calls/Calls.h"
#include "optimizer/build/instructions/Branches.h"
#include "optimizer/build/instructions/Monitors.h"
#include "optimizer/build/instructions/ObjectInstructions.h"
#include "runtime/NumberConstant.h"
#include <fmt/format.h>

namespace hunch::optimizer {

using namespace ir;
using enum bytecode::Opcode;
using bytecode::Opcode;

namespace {

int distance(Opcode from, Opcode to) { return static_cast<int>(to) - static_cast<int>(from); }

/// The types of the array instructions, in their order.
constexpr BasicType kElementTypes[] = {BasicType::Int,       BasicType::Long, BasicType::Float, BasicType::Double,
                                       BasicType::Reference, BasicType::Byte, BasicType::Char,  BasicType::Short};

/// Bets that two longs are ints, and not negative, if they have always been so.
bool betOnNarrowOperands(Scope& scope, Node* left, Node* right) {
  Builder& builder = scope.builder;
  Bets bets(scope);
  if (!scope.flags.BetOnNarrowOperands || !bets.allows(SpeculationKind::NarrowOperands)) return false;
  const auto bitsOfBoth = [&] { return builder.arithmetic(Op::Or, {left, right}); };
  const std::optional<Probes::Values> seen = Probes(scope).watch(Probes::Purpose::Width, bitsOfBoth);
  if (!seen || seen->anyBits > INT32_MAX) return false;
  bets.guard(builder.compare(Op::Below, bitsOfBoth(), scope.graph.constant(Type::Long, int64_t{INT32_MAX} + 1)),
             SpeculationKind::NarrowOperands, fmt::format("within 31 bits all {} times in the draft", seen->runs));
  return true;
}

/// Of integers. A division by a constant becomes a multiplication, and one of 64 bits takes the longest.
Node* divide(Scope& scope, Op op, Node* dividend, Node* divisor) {
  Builder& builder = scope.builder;
  if (scope.flags.BetOnSettledValues) divisor = Probes(scope).betOnValue(divisor, SpeculationKind::SettledValue);
  Checks checks(scope);
  checks.require(builder.isNonZero(divisor), SpeculationKind::NonZeroDivisor,
                 [&] { checks.raise(runtime::kThrowDivisionByZero); });
  if (divisor->result == Type::Int || divisor->isConstant() || !betOnNarrowOperands(scope, dividend, divisor))
    return builder.arithmetic(op, {dividend, divisor});
  const auto convert = [&](Node* value, Type type) { return builder.emit(Op::Convert, type, {value}); };
  return convert(builder.arithmetic(op, {convert(dividend, Type::Int), convert(divisor, Type::Int)}), Type::Long);
}

Node* parseArithmetic(Scope& scope) {
  Builder& builder = scope.builder;
  const Opcode opcode = scope.instruction().opcode;
  const std::string_view effect = bytecode::infoOf(opcode).stackEffect;
  const Type result = typeOf(bytecode::basicTypeOf(effect.back()));
  Node* right = effect[1] == '>' ? nullptr : scope.frame.pop(bytecode::basicTypeOf(effect[1]));
  Node* left = scope.frame.pop(bytecode::basicTypeOf(effect[0]));
  if (opcode >= Lcmp)
    return builder.emit(Op::Compare, Type::Int, {left, right}, NanResult{opcode == Fcmpl || opcode == Dcmpl ? -1 : 1});
  if (opcode >= I2b) return builder.narrow(left, kElementTypes[5 + distance(I2b, opcode)]);
  if (opcode >= I2l) return builder.emit(Op::Convert, result, {left});
  if (opcode >= Ishl) {
    constexpr Op kBitOps[] = {Op::Shl, Op::Shr, Op::UShr, Op::And, Op::Or, Op::Xor};
    return builder.arithmetic(kBitOps[distance(Ishl, opcode) / 2], {left, right});
  }
  if (opcode >= Ineg) return builder.arithmetic(Op::Neg, {left});
  constexpr Op kNumberOps[] = {Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem};
  const Op op = kNumberOps[distance(Iadd, opcode) / 4];
  return opcode >= Idiv && !isFloatingPoint(result) ? divide(scope, op, left, right)
                                                    : builder.arithmetic(op, {left, right});
}

void parseReturn(Scope& scope) {
  Builder& builder = scope.builder;
  const BasicType type = scope.method.resultType;
  Node* result = type != BasicType::Void ? builder.narrow(scope.frame.pop(type), type) : nullptr;
  if (scope.objectToPublish) builder.emit(Op::Publish, Type::Void, {scope.objectToPublish});
  unlockForMethod(scope);
  if (scope.caller)
    scope.returns.push_back(leave(builder, {result}));
  else
    builder.end(Op::Return, result ? Nodes(result) : Nodes());
}

} // namespace

void parseInstruction(Scope& scope) {
  AbstractFrame& frame = scope.frame;
  const bytecode::Instruction& instruction = scope.instruction();
  const Opcode opcode = instruction.opcode;
  const int32_t operand = instruction.operand;
  if (const auto number = runtime::numberConstantOf(instruction, scope.pool()))
    return frame.push(scope.graph.constant(typeOf(number->type), number->value));
  if (opcode >= Iload && opcode <= Aload) return frame.push(frame[operand]);
  if (opcode >= Istore && opcode <= Astore) {
    frame[operand] = frame.pop(opcode == Lstore || opcode == Dstore ? 2 : 1);
    return;
  }
  if (opcode >= Iaload && opcode <= Saload) return parseElementLoad(scope, kElementTypes[distance(Iaload, opcode)]);
  if (opcode >= Iastore && opcode <= Sastore) return parseElementStore(scope, kElementTypes[distance(Iastore, opcode)]);
  if (opcode >= Dup && opcode <= Dup2X2)
    return frame.duplicate(1 + (distance(Dup, opcode) / 3), distance(Dup, opcode) % 3);
  if (opcode >= Iadd && opcode <= Dcmpg && opcode != Iinc) return frame.push(parseArithmetic(scope));
  if (opcode >= Getstatic && opcode <= Putfield) return parseFieldAccess(scope);
  if (bytecode::isConditionalBranch(opcode)) return parseBranch(scope);
  if (bytecode::isSwitch(opcode)) return parseSwitch(scope);
  if (bytecode::isReturn(opcode)) return parseReturn(scope);
  if (bytecode::isInvoke(opcode)) return parseCall(scope);

  switch (opcode) {
  case Nop: return;
  case AconstNull: return frame.push(scope.graph.zero(Type::Ref));
  case Ldc: return parseConstant(scope);
  case Pop: return frame.drop(1);
  case Pop2: return frame.drop(2);
  case Swap: return std::swap(frame[frame.depth() - 1], frame[frame.depth() - 2]);
  case Iinc:
    frame[operand] = scope.builder.arithmetic(Op::Add, {frame[operand], scope.graph.intConstant(instruction.operand2)});
    return;
  case Goto: return scope.jumpTo(operand);
  case New: return parseNew(scope);
  case Newarray:
  case Anewarray:
  case Multianewarray: return parseNewArray(scope);
  case Arraylength: return frame.push(scope.builder.lengthOf(Checks(scope).requireNonNull(frame.pop())));
  case Athrow: return Exceptions(scope).dispatch(Checks(scope).requireNonNull(frame.pop()));
  case Checkcast:
  case Instanceof: return parseTypeTest(scope);
  case Monitorenter:
  case Monitorexit: return parseMonitor(scope);
  default: fatal("the optimizer cannot translate " + std::string(bytecode::mnemonicOf(opcode)));
  }
}

} // namespace hunch::optimizer
