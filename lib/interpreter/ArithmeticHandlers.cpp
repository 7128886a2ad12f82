#include "interpreter/Handlers.h"
#include "runtime/Arithmetic.h"
#include "runtime/Exceptions.h"

namespace hunch::interpreter {

namespace {

using namespace runtime::arithmetic;

template <class T>
constexpr int kSlots = sizeof(T) / 4;

template <class T>
T read(const Value& slot) {
  return *reinterpret_cast<const T*>(&slot);
}

template <class Result, class Operand>
void apply(Result (*operation)(Operand), Value*& sp) {
  sp += kSlots<Operand>;
  *sp = operation(read<Operand>(*sp));
  sp -= kSlots<Result>;
}

template <class Result, class Left, class Right>
void apply(Result (*operation)(Left, Right), Value*& sp) {
  const auto right = read<Right>(sp[kSlots<Right>]);
  sp += kSlots<Left> + kSlots<Right>;
  *sp = operation(read<Left>(*sp), right);
  sp -= kSlots<Result>;
}

/// The operation's signature says what it pops and pushes.
template <auto Operation>
HUNCH_HANDLER(compute) {
  apply(Operation, sp);
  HUNCH_NEXT();
}

HUNCH_SLOW_HANDLER(throwDivisionByZero) {
  runtime::throwDivisionByZero(enterVmToThrow(pc, frame, thread, TrapReason::Div0Check));
  HUNCH_GOTO(throwPending);
}

template <class T, T (*Operation)(T, T)>
HUNCH_HANDLER(checkDivisor) {
  if (read<T>(sp[kSlots<T>]) == 0) HUNCH_GOTO(throwDivisionByZero);
  HUNCH_GOTO(compute<Operation>);
}

template <class T, class Operation>
T bitwise(T a, T b) {
  return Operation()(a, b);
}

template <class Narrow>
int32_t truncate(int32_t value) {
  return static_cast<Narrow>(value);
}

} // namespace

Handler arithmeticHandlerFor(Opcode opcode) {
  using enum Opcode;
  using I = int32_t;
  using L = int64_t;
  switch (opcode) {
  case Iadd: return compute<add<I>>;
  case Ladd: return compute<add<L>>;
  case Fadd: return compute<add<float>>;
  case Dadd: return compute<add<double>>;
  case Isub: return compute<subtract<I>>;
  case Lsub: return compute<subtract<L>>;
  case Fsub: return compute<subtract<float>>;
  case Dsub: return compute<subtract<double>>;
  case Imul: return compute<multiply<I>>;
  case Lmul: return compute<multiply<L>>;
  case Fmul: return compute<multiply<float>>;
  case Dmul: return compute<multiply<double>>;
  case Idiv: return checkDivisor<I, divide<I>>;
  case Ldiv: return checkDivisor<L, divide<L>>;
  case Fdiv: return compute<divide<float>>;
  case Ddiv: return compute<divide<double>>;
  case Irem: return checkDivisor<I, runtime::arithmetic::remainder<I>>;
  case Lrem: return checkDivisor<L, runtime::arithmetic::remainder<L>>;
  case Frem: return compute<runtime::arithmetic::remainder<float>>;
  case Drem: return compute<runtime::arithmetic::remainder<double>>;
  case Ineg: return compute<negate<I>>;
  case Lneg: return compute<negate<L>>;
  case Fneg: return compute<negate<float>>;
  case Dneg: return compute<negate<double>>;
  case Ishl: return compute<shiftLeft<I>>;
  case Lshl: return compute<shiftLeft<L>>;
  case Ishr: return compute<shiftRight<I>>;
  case Lshr: return compute<shiftRight<L>>;
  case Iushr: return compute<shiftRightUnsigned<I>>;
  case Lushr: return compute<shiftRightUnsigned<L>>;
  case Iand: return compute<bitwise<I, std::bit_and<>>>;
  case Land: return compute<bitwise<L, std::bit_and<>>>;
  case Ior: return compute<bitwise<I, std::bit_or<>>>;
  case Lor: return compute<bitwise<L, std::bit_or<>>>;
  case Ixor: return compute<bitwise<I, std::bit_xor<>>>;
  case Lxor: return compute<bitwise<L, std::bit_xor<>>>;
  case I2l: return compute<convert<L, I>>;
  case I2f: return compute<convert<float, I>>;
  case I2d: return compute<convert<double, I>>;
  case L2i: return compute<convert<I, L>>;
  case L2f: return compute<convert<float, L>>;
  case L2d: return compute<convert<double, L>>;
  case F2i: return compute<convert<I, float>>;
  case F2l: return compute<convert<L, float>>;
  case F2d: return compute<convert<double, float>>;
  case D2i: return compute<convert<I, double>>;
  case D2l: return compute<convert<L, double>>;
  case D2f: return compute<convert<float, double>>;
  case I2b: return compute<truncate<int8_t>>;
  case I2c: return compute<truncate<uint16_t>>;
  case I2s: return compute<truncate<int16_t>>;
  case Lcmp: return compute<compare<L, 1>>;
  case Fcmpl: return compute<compare<float, -1>>;
  case Fcmpg: return compute<compare<float, 1>>;
  case Dcmpl: return compute<compare<double, -1>>;
  case Dcmpg: return compute<compare<double, 1>>;
  default: return nullptr;
  }
}

} // namespace hunch::interpreter
