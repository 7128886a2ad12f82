#include "optimizer/build/MethodParser.h"
#include "runtime/NumberConstant.h"

#include <algorithm>

namespace hunch::optimizer {

using namespace ir;
using bytecode::Opcode;

namespace {

int distance(Opcode from, Opcode to) { return static_cast<int>(to) - static_cast<int>(from); }

/// The types of the array instructions, in their order.
constexpr BasicType kElementTypes[] = {BasicType::Int,       BasicType::Long, BasicType::Float, BasicType::Double,
                                       BasicType::Reference, BasicType::Byte, BasicType::Char,  BasicType::Short};

} // namespace

void MethodParser::parseInstruction() {
  using enum Opcode;
  const Opcode opcode = instruction_.opcode;
  const int32_t operand = instruction_.operand;
  if (const auto number = runtime::numberConstantOf(instruction_, pool()))
    return push(graph_.constant(typeOf(number->type), number->value));
  if (opcode >= Iload && opcode <= Aload) return push(slots_[operand]);
  if (opcode >= Istore && opcode <= Astore) {
    slots_[operand] = pop(opcode == Lstore || opcode == Dstore ? 2 : 1);
    return;
  }
  if (opcode >= Iaload && opcode <= Saload) return parseElementLoad(kElementTypes[distance(Iaload, opcode)]);
  if (opcode >= Iastore && opcode <= Sastore) return parseElementStore(kElementTypes[distance(Iastore, opcode)]);
  if (opcode >= Dup && opcode <= Dup2X2) return duplicate(1 + (distance(Dup, opcode) / 3), distance(Dup, opcode) % 3);
  if (opcode >= Iadd && opcode <= Dcmpg && opcode != Iinc) return parseArithmetic();
  if (opcode >= Getstatic && opcode <= Putfield) return parseFieldAccess();
  if (bytecode::isConditionalBranch(opcode)) return parseBranch();
  if (bytecode::isSwitch(opcode)) return parseSwitch();
  if (bytecode::isReturn(opcode)) return parseReturn();
  if (bytecode::isInvoke(opcode)) return parseCall();

  switch (opcode) {
  case Nop: return;
  case AconstNull: return push(graph_.zero(Type::Ref));
  case Ldc: return parseConstant();
  case Pop: pop(1); return;
  case Pop2: pop(2); return;
  case Swap: return std::swap(slots_[depth_ - 1], slots_[depth_ - 2]);
  case Iinc:
    slots_[operand] = builder_.arithmetic(Op::Add, {slots_[operand], graph_.intConstant(instruction_.operand2)});
    return;
  case Goto: return jumpTo(operand);
  case New: return parseNew();
  case Newarray:
  case Anewarray:
  case Multianewarray: return parseNewArray();
  case Arraylength: return push(builder_.lengthOf(requireNonNull(pop())));
  case Athrow: return dispatchException(requireNonNull(pop()));
  case Checkcast:
  case Instanceof: return parseTypeTest();
  case Monitorenter:
  case Monitorexit: return parseMonitor();
  default: fatal("the optimizer cannot translate " + std::string(bytecode::mnemonicOf(opcode)));
  }
}

void MethodParser::duplicate(unsigned slots, unsigned skipped) {
  const auto top = slots_.begin() + static_cast<ptrdiff_t>(depth_);
  std::copy(top - slots, top, top);
  std::rotate(top - slots - skipped, top, top + slots);
  depth_ += slots;
}

void MethodParser::parseArithmetic() {
  using enum Opcode;
  const Opcode opcode = instruction_.opcode;
  const std::string_view effect = bytecode::infoOf(opcode).stackEffect;
  const Type result = typeOf(bytecode::basicTypeOf(effect.back()));
  Node* right = effect[1] == '>' ? nullptr : pop(bytecode::basicTypeOf(effect[1]));
  Node* left = pop(bytecode::basicTypeOf(effect[0]));

  if (opcode >= Lcmp) {
    Node* compare = graph_.newNode(Op::Compare, Type::Int, {left, right});
    compare->number = opcode == Fcmpl || opcode == Dcmpl ? -1 : 1;
    return push(builder_.emit(compare));
  }
  if (opcode >= I2b) return push(builder_.narrow(left, kElementTypes[5 + distance(I2b, opcode)]));
  if (opcode >= I2l) return push(builder_.emit(Op::Convert, result, {left}));
  if (opcode >= Ishl) {
    constexpr Op kBitOps[] = {Op::Shl, Op::Shr, Op::UShr, Op::And, Op::Or, Op::Xor};
    return push(builder_.arithmetic(kBitOps[distance(Ishl, opcode) / 2], {left, right}));
  }
  if (opcode >= Ineg) return push(builder_.arithmetic(Op::Neg, {left}));
  if (opcode >= Idiv && !isFloatingPoint(result))
    require(!builder_.compare(Op::Equal, right, graph_.zero(result)), SpeculationKind::NonZeroDivisor,
            [&] { raise(runtime::kThrowDivisionByZero); });
  constexpr Op kNumberOps[] = {Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem};
  push(builder_.arithmetic(kNumberOps[distance(Iadd, opcode) / 4], {left, right}));
}

void MethodParser::parseConstant() {
  const BasicType type = bytecode::basicTypeOf(pool().loadableDescriptor(instruction_.operand));
  if (const runtime::Value* value = runtime::peekConstant(*method_.holder, instruction_.operand))
    return push(builder_.readConstant(type, nullptr, reinterpret_cast<intptr_t>(value)));
  if (trap(SpeculationKind::Unresolved)) return;
  push(builder_.access(Op::LoadRaw, type, {graph_.zero(Type::Ref), callLinker(runtime::kLinkConstant, Type::Long)}));
}

} // namespace hunch::optimizer
