#include "optimizer/Fold.h"

#include "runtime/Arithmetic.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

namespace {

using namespace ir;
namespace arithmetic = runtime::arithmetic;
using runtime::Value;

template <class T>
T read(const Node* constant) {
  if constexpr (sizeof(T) == 4)
    return std::bit_cast<T>(static_cast<int32_t>(constant->bits()));
  else
    return std::bit_cast<T>(constant->bits());
}

template <class T>
Value convertTo(Type type, T value) {
  switch (type) {
  case Type::Int: return arithmetic::convert<int32_t>(value);
  case Type::Long: return arithmetic::convert<int64_t>(value);
  case Type::Float: return arithmetic::convert<float>(value);
  default: return arithmetic::convert<double>(value);
  }
}

template <std::integral T>
std::optional<Value> evaluateBits(const Node& node, T a, T b) {
  switch (node.op) {
  case Op::And: return a & b;
  case Op::Or: return a | b;
  case Op::Xor: return a ^ b;
  case Op::Shl: return arithmetic::shiftLeft(a, b);
  case Op::Shr: return arithmetic::shiftRight(a, b);
  case Op::UShr: return arithmetic::shiftRightUnsigned(a, b);
  case Op::Below: return int32_t{static_cast<std::make_unsigned_t<T>>(a) < static_cast<std::make_unsigned_t<T>>(b)};
  case Op::Narrow: return runtime::narrow(a, node.valueType());
  default: return std::nullopt;
  }
}

/// The value of an operation on constants, the first of which is a T.
template <class T>
std::optional<Value> evaluate(const Node& node) {
  const T a = read<T>(node.inputs.front());
  const T b = read<T>(node.inputs.back());
  if (std::is_integral_v<T> && b == 0 && (node.is(Op::Div) || node.is(Op::Rem))) return std::nullopt;
  switch (node.op) {
  case Op::Add: return arithmetic::add(a, b);
  case Op::Sub: return arithmetic::subtract(a, b);
  case Op::Mul: return arithmetic::multiply(a, b);
  case Op::Div: return arithmetic::divide(a, b);
  case Op::Rem: return arithmetic::remainder(a, b);
  case Op::Neg: return arithmetic::negate(a);
  case Op::Convert: return convertTo(node.result, a);
  case Op::Bitcast: return a;
  case Op::Equal: return int32_t{a == b};
  case Op::Less: return int32_t{a < b};
  case Op::LessOrEqual: return int32_t{a <= b};
  case Op::Compare:
    return node.as<NanResult>().value < 0 ? arithmetic::compare<T, -1>(a, b) : arithmetic::compare<T, 1>(a, b);
  default:
    if constexpr (std::is_integral_v<T>) return evaluateBits(node, a, b);
    return std::nullopt;
  }
}

std::optional<Value> evaluateConstants(const Node& node) {
  if (!llvm::all_of(node.inputs, [](const Node* input) { return input->isConstant(); })) return std::nullopt;
  switch (node.inputs[0]->result) {
  case Type::Bool:
  case Type::Int: return evaluate<int32_t>(node);
  case Type::Float: return evaluate<float>(node);
  case Type::Double: return evaluate<double>(node);
  default: return evaluate<int64_t>(node);
  }
}

Node* foldIntegerIdentity(Graph& graph, const Node& node) {
  Node* left = node.inputs[0];
  Node* right = node.inputs[1];
  const int64_t allOnes = node.result == Type::Bool ? 1 : -1;
  switch (node.op) {
  case Op::Add:
  case Op::Sub:
  case Op::Xor:
  case Op::Shl:
  case Op::Shr:
  case Op::UShr: return right->isConstant(0) ? left : nullptr;
  case Op::Mul:
  case Op::Div: return right->isConstant(1) ? left : nullptr;
  case Op::And:
    if (right->isConstant(0)) return right;
    return right->isConstant(allOnes) ? left : nullptr;
  case Op::Or:
    if (right->isConstant(allOnes)) return right;
    return right->isConstant(0) ? left : nullptr;
  case Op::Less:
    return left == right || (left->is(Op::Length) && right->isConstant(0)) ? graph.boolConstant(false) : nullptr;
  case Op::Below: return left == right || right->isConstant(0) ? graph.boolConstant(false) : nullptr;
  case Op::Equal:
    // Different symbols have different addresses.
    return left == right || (left->is(Op::Symbol) && right->is(Op::Symbol)) ? graph.boolConstant(left == right)
                                                                            : nullptr;
  default: return nullptr;
  }
}

Node* foldSameObject(Graph& graph, Node* left, Node* right) {
  if (right->isNull() && left->stamp.isNonNull) return graph.boolConstant(false);
  left = unrefined(left);
  right = unrefined(right);
  if (left == right) return graph.boolConstant(true);
  // Object constants are interned, so two nodes are two objects.
  return left->is(Op::Object) && right->is(Op::Object) ? graph.boolConstant(false) : nullptr;
}

Node* foldInstanceOf(Graph& graph, const Node& object, const runtime::Class& wanted) {
  const Stamp& stamp = object.stamp;
  if (object.isNull() || (stamp.isExact && !stamp.type->isSubtypeOf(wanted))) return graph.boolConstant(false);
  const bool conforms = wanted.depth == 0 || (stamp.type && stamp.type->isSubtypeOf(wanted));
  return conforms && stamp.isNonNull ? graph.boolConstant(true) : nullptr;
}

/// A guest keeps the result of a comparison as a number, and tests that later.
Node* foldTestOfFlag(Graph& graph, Node& test) {
  const Node* flag = test.inputs[0];
  if (!flag->is(Op::Select) || !test.inputs[1]->isConstant() || !flag->inputs[1]->isConstant() ||
      !flag->inputs[2]->isConstant())
    return nullptr;
  const bool holdsIfTrue = flag->inputs[1] == test.inputs[1];
  if (holdsIfTrue == (flag->inputs[2] == test.inputs[1])) return graph.boolConstant(holdsIfTrue);
  if (holdsIfTrue) return flag->inputs[0];
  test.op = Op::Xor;
  test.inputs = {flag->inputs[0], graph.boolConstant(true)};
  return negatedIn(*test.inputs[0]);
}

bool isAlreadyNarrow(const Node& value, BasicType type) {
  if (value.is(Op::Select)) return isAlreadyNarrow(*value.inputs[1], type) && isAlreadyNarrow(*value.inputs[2], type);
  if (value.isConstant()) return runtime::narrow(value.bits(), type).asInt() == value.bits();
  if (value.is(Op::LoadField)) return value.field().type == type;
  return (value.is(Op::Narrow) || value.is(Op::LoadElement)) && value.valueType() == type;
}

} // namespace

Node* negatedIn(const Node& condition) {
  return condition.is(Op::Xor) && condition.result == Type::Bool && condition.inputs[1]->isConstant(1)
             ? condition.inputs[0]
             : nullptr;
}

Node* fold(Graph& graph, Node& node) {
  if (node.inputs.empty() || !effectsOf(node).isPure) return nullptr;
  if (const std::optional<Value> value = evaluateConstants(node)) return graph.constant(node.result, *value);
  if (node.commutes() && node.inputs[0]->isLiteral() && !node.inputs[1]->isConstant())
    std::swap(node.inputs[0], node.inputs[1]);

  Node* first = node.inputs[0];
  switch (node.op) {
  case Op::Select: return first->isConstant() ? node.inputs[first->bits() != 0 ? 1 : 2] : nullptr;
  case Op::Narrow: return isAlreadyNarrow(*first, node.valueType()) ? first : nullptr;
  case Op::Bitcast:
    return first->is(Op::Bitcast) && first->inputs[0]->result == node.result ? first->inputs[0] : nullptr;
  case Op::Convert: {
    const bool undoesWidening = node.result == Type::Int && first->result == Type::Long && first->is(Op::Convert);
    return undoesWidening && first->inputs[0]->result == Type::Int ? first->inputs[0] : nullptr;
  }
  case Op::InstanceOf: return foldInstanceOf(graph, *first, node.type());
  case Op::ClassOf: return first->stamp.isExact ? graph.symbolOf(*first->stamp.type) : nullptr;
  case Op::Length: {
    const Node* array = unrefined(first);
    return effectsOf(*array).allocates && array->type().isArray() ? array->inputs[0] : nullptr;
  }
  default: break;
  }
  if (node.inputs.size() != 2 || isFloatingPoint(first->result)) return nullptr;
  if (node.is(Op::Equal) && first->is(Op::Select) && first->result != Type::Ref) return foldTestOfFlag(graph, node);
  if (first->result != Type::Ref) return foldIntegerIdentity(graph, node);
  return node.is(Op::Equal) ? foldSameObject(graph, first, node.inputs[1]) : nullptr;
}

} // namespace hunch::optimizer
