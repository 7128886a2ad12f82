// The bets that a program asks for through hunch.Speculation. Promotions have a file of their own.
#include "optimizer/Fold.h"
#include "optimizer/build/MethodParser.h"
#include "profile/ObservedCall.h"
#include "runtime/Engine.h"
#include "runtime/Platform.h"
#include "runtime/Primitives.h"

namespace hunch::optimizer {

using namespace ir;
using runtime::Primitive;

bool MethodParser::parsePrimitive(runtime::Method& primitive, Nodes arguments) {
  switch (primitive.primitive) {
  case Primitive::None:
  case Primitive::Pure: return false;
  case Primitive::IsValid: return parseAssumption(arguments[0]);
  case Primitive::Promote:
  case Primitive::PromoteClass: parsePromotion(primitive, arguments); return true;
  case Primitive::Speculate: {
    Node* condition = builder_.narrow(arguments[0], BasicType::Boolean);
    const bool bets = !condition->isConstant() && mayBet(SpeculationKind::Speculate);
    if (bets)
      guard(compareInts(bytecode::Opcode::Ifne, condition, graph_.intConstant(0)), SpeculationKind::Speculate, {},
            labelIn(arguments[1]));
    push(bets ? graph_.intConstant(1) : condition);
    return true;
  }
  default: return parseCheckedArithmetic(primitive.primitive, arguments);
  }
}

std::string MethodParser::labelIn(Node* string) const {
  runtime::Thread& thread = builder_.compilation.thread;
  const runtime::RunningScope running(thread);
  const runtime::Object* label = Builder::objectOf(string);
  return label && runtime::classOf(label).name == "java/lang/String" ? thread.engine().platform().textOf(label) : "";
}

bool MethodParser::parseCheckedArithmetic(Primitive primitive, Nodes arguments) {
  if (!mayBet(SpeculationKind::NoOverflow)) return false;
  using enum MathFunction;
  const auto [op, check] = primitive == Primitive::AddExact        ? std::pair(Op::Add, AddOverflows)
                           : primitive == Primitive::SubtractExact ? std::pair(Op::Sub, SubtractOverflows)
                                                                   : std::pair(Op::Mul, MultiplyOverflows);
  Node* overflows = graph_.newNode(Op::Math, Type::Int, arguments.take_front(2));
  overflows->number = static_cast<int64_t>(check);
  guard(!builder_.isNonZero(builder_.emit(overflows)), SpeculationKind::NoOverflow, {}, labelIn(arguments[2]));
  push(builder_.arithmetic(op, arguments.take_front(2)));
  return true;
}

bool MethodParser::parseAssumption(Node* guestAssumption) {
  if (!unrefined(guestAssumption)->is(Op::Object) ||
      !guestAssumption->stamp.type->isSubtypeOf(*runtime::peekCall(method_, bci())->method->holder) ||
      !mayBet(SpeculationKind::Assumption))
    return false;
  const runtime::RunningScope running(builder_.compilation.thread);
  runtime::Object* guest = Builder::objectOf(guestAssumption);
  const runtime::Assumption& assumption = runtime::assumptionOf(guest);
  const bool holds = assumption.holds();
  // In between, another thread is still invalidating it.
  if (!holds && !runtime::isInvalidated(guest)) return false;
  const std::string label = runtime::labelOfAssumption(guest);
  if (holds)
    assume(SpeculationKind::Assumption, assumption, {}, "the assumption '" + label + "' was invalidated", label);
  push(graph_.intConstant(holds));
  return true;
}

Node* MethodParser::foldPureCall(runtime::Method& pure, Nodes arguments) {
  const auto isKnown = [](Node* argument) { return argument->isConstant() || unrefined(argument)->is(Op::Object); };
  if (!llvm::all_of(arguments, isKnown) || !mayBet(SpeculationKind::PureCall)) return nullptr;
  const runtime::RunningScope running(builder_.compilation.thread);
  llvm::SmallVector<runtime::Value> values;
  for (Node* argument : arguments)
    values.push_back(argument->isConstant() ? runtime::Value(argument->number) : Builder::objectOf(argument));
  const std::optional<runtime::Value> result = profile::resultsOf(pure).find(values);
  if (!result) return nullptr;
  recordBet(SpeculationKind::PureCall, pure.qualifiedName() + " has had these arguments", *runtime::labelOf(pure));
  return builder_.constant(pure.resultType, *result);
}

} // namespace hunch::optimizer
