#include "optimizer/intrinsics/Primitives.h"

#include "optimizer/Fold.h"
#include "optimizer/build/Bets.h"
#include "optimizer/build/instructions/Branches.h"
#include "optimizer/intrinsics/Promotion.h"
#include "runtime/Primitives.h"

namespace hunch::optimizer {

using namespace ir;
using runtime::Primitive;

namespace {

void parseSpeculate(Scope& scope, Nodes arguments) {
  Bets bets(scope);
  Node* condition = scope.builder.narrow(arguments[0], BasicType::Boolean);
  if (condition->isConstant() || !bets.allows(SpeculationKind::Speculate)) return scope.frame.push(condition);
  bets.guard(compareInts(scope.builder, bytecode::Opcode::Ifne, condition, scope.graph.intConstant(0)),
             SpeculationKind::Speculate, {}, scope.view.constants.textOf(arguments[1]));
  scope.frame.push(scope.graph.intConstant(1));
}

bool parseCheckedArithmetic(Scope& scope, Op op, MathFunction check, Nodes arguments) {
  Bets bets(scope);
  Builder& builder = scope.builder;
  if (!bets.allows(SpeculationKind::NoOverflow)) return false;
  Node* overflows = builder.emit(Op::Math, Type::Int, arguments.take_front(2), check);
  bets.guard(!builder.isNonZero(overflows), SpeculationKind::NoOverflow, {}, scope.view.constants.textOf(arguments[2]));
  scope.frame.push(builder.arithmetic(op, arguments.take_front(2)));
  return true;
}

bool parseOverflowTest(Scope& scope, MathFunction test, Nodes arguments) {
  scope.frame.push(scope.builder.emit(Op::Math, Type::Int, arguments, test));
  return true;
}

void parsePosition(Scope& scope, Nodes arguments) {
  std::string file = scope.view.constants.textOf(arguments[0]);
  if (!file.empty() && arguments[1]->isConstant())
    scope.frame.guestLine = scope.view.guests.numberOfLine(std::move(file), static_cast<int>(arguments[1]->bits()));
}

void parseRequireConstant(Scope& scope, const runtime::Method& method, Nodes arguments) {
  Node* value = scope.builder.narrow(arguments[0], method.resultType);
  if (!isKnownValue(value))
    scope.builder.compilation.requiredConstants.push_back(
        {value, scope.position(), scope.view.constants.textOf(arguments[1])});
  scope.frame.push(value);
}

bool parseIsValid(Scope& scope, const runtime::Class& assumptionClass, Node* guest) {
  Bets bets(scope);
  if (!unrefined(guest)->is(Op::Object) || !guest->stamp.type->isSubtypeOf(assumptionClass) ||
      !bets.allows(SpeculationKind::Assumption))
    return false;
  const std::optional<ConstantView::GuestAssumption> state = scope.view.constants.stateOfAssumption(guest);
  if (!state) return false;
  if (state->holding)
    bets.assume(SpeculationKind::Assumption, *state->holding, {},
                "the assumption '" + state->label + "' was invalidated", state->label);
  scope.frame.push(scope.graph.intConstant(state->holding != nullptr));
  return true;
}

} // namespace

bool parsePrimitive(Scope& scope, runtime::Method& method, Nodes arguments) {
  using enum MathFunction;
  switch (method.primitive) {
  case Primitive::None:
  case Primitive::Pure: break;
  case Primitive::Speculate: parseSpeculate(scope, arguments); return true;
  case Primitive::Promote:
  case Primitive::PromoteClass: parsePromotion(scope, method, arguments); return true;
  case Primitive::MergePoint: scope.frame.push(arguments[0]); return true;
  case Primitive::Position: parsePosition(scope, arguments); return true;
  case Primitive::RequireConstant: parseRequireConstant(scope, method, arguments); return true;
  case Primitive::IsValid: return parseIsValid(scope, *method.holder, arguments[0]);
  case Primitive::AddExact: return parseCheckedArithmetic(scope, Op::Add, AddOverflows, arguments);
  case Primitive::SubtractExact: return parseCheckedArithmetic(scope, Op::Sub, SubtractOverflows, arguments);
  case Primitive::MultiplyExact: return parseCheckedArithmetic(scope, Op::Mul, MultiplyOverflows, arguments);
  case Primitive::AddOverflows: return parseOverflowTest(scope, AddOverflows, arguments);
  case Primitive::SubtractOverflows: return parseOverflowTest(scope, SubtractOverflows, arguments);
  case Primitive::MultiplyOverflows: return parseOverflowTest(scope, MultiplyOverflows, arguments);
  }
  return false;
}

Node* foldPureCall(Scope& scope, runtime::Method& method, Nodes arguments) {
  Bets bets(scope);
  if (method.primitive != Primitive::Pure || !llvm::all_of(arguments, isKnownValue) ||
      !bets.allows(SpeculationKind::PureCall))
    return nullptr;
  Node* result = scope.view.constants.rememberedResult(method, arguments);
  if (result)
    bets.record(SpeculationKind::PureCall, method.qualifiedName() + " has had these arguments",
                *runtime::labelOf(method));
  return result;
}

} // namespace hunch::optimizer
