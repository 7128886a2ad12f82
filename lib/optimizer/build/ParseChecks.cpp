// Each check is first a bet, made by a guard. Once the bet has been lost at an instruction, the check there becomes a
// branch to code that does what the interpreter would.
#include "optimizer/Extensions.h"
#include "optimizer/build/MethodParser.h"
#include "runtime/Engine.h"
#include "runtime/Objects.h"
#include "runtime/classes/Classes.h"

namespace hunch::optimizer {

using namespace ir;
using runtime::ResumeMode;

namespace {

/// Null if the class is not loaded, or is not one that programs throw in their hot code.
runtime::Class* classThrownBy(const runtime::SlowPath& slowPath, runtime::Engine& engine) {
  constexpr std::pair<const runtime::SlowPath*, std::string_view> kThrown[] = {
      {&runtime::kThrowNullPointer, "java/lang/NullPointerException"},
      {&runtime::kThrowDivisionByZero, "java/lang/ArithmeticException"},
      {&runtime::kThrowIndexOutOfBounds, "java/lang/ArrayIndexOutOfBoundsException"},
      {&runtime::kThrowClassCast, "java/lang/ClassCastException"}};
  for (const auto& [thrower, name] : kThrown)
    if (thrower == &slowPath) return runtime::findLoadedClass(engine.bootLoader(), name);
  return nullptr;
}

} // namespace

bool MethodParser::mayBet(SpeculationKind kind) const {
  const TrapReason reason = runtime::reasonOf(kind);
  if (profile_.hasTrapped(bci(), reason)) return false;
  // Other callers' classes are no evidence against this one's, but all else that they have met is.
  const bool isOnClass = kind >= SpeculationKind::Monomorphic && kind <= SpeculationKind::ProfiledType;
  if (!version_.isMain() && !isOnClass && sharedProfile().hasTrapped(bci(), reason)) return false;
  return builder_.compilation.allows(kind, [&] { return betHere(kind); });
}

runtime::Speculation MethodParser::betHere(SpeculationKind kind) const {
  runtime::Speculation bet{kind};
  for (const MethodParser* scope = this; scope; scope = scope->caller_)
    bet.path.push_back({&scope->version_, scope->bci()});
  return bet;
}

uint32_t MethodParser::recordBet(SpeculationKind kind, std::string evidence, std::string_view label) {
  runtime::Speculation& bet = graph_.speculations.emplace_back(betHere(kind));
  bet.evidence = std::move(evidence);
  bet.label = label;
  return graph_.speculations.size() - 1;
}

void MethodParser::assume(SpeculationKind kind, const runtime::Assumption& assumption, std::string evidence,
                          std::string breach, std::string_view label) {
  runtime::Speculation& bet = graph_.speculations[recordBet(kind, std::move(evidence), label)];
  bet.assumption = &assumption;
  bet.breach = std::move(breach);
}

void MethodParser::guard(Test test, SpeculationKind kind, std::string evidence, std::string_view label) {
  if (test.isKnown(true)) return;
  Node* node = builder_.emit(Op::Guard, Type::Void, {test.condition});
  node->number = test.sense;
  node->state = frameState(ResumeMode::Execute);
  node->speculation = recordBet(kind, std::move(evidence), label);
  node->staysInLoop = !mayBet(SpeculationKind::LoopPredicate);
}

bool MethodParser::trap(SpeculationKind kind, std::string evidence) {
  if (!mayBet(kind)) return false;
  Node* node = builder_.end(Op::Trap)->terminator();
  node->state = frameState(ResumeMode::Execute);
  node->speculation = recordBet(kind, std::move(evidence));
  return true;
}

bool CallSite::mayBet(runtime::SpeculationKind kind) const { return parser_.mayBet(kind); }

void CallSite::guard(Test test, runtime::SpeculationKind kind, std::string evidence) const {
  parser_.guard(test, kind, std::move(evidence));
}

void MethodParser::require(Test test, SpeculationKind kind, llvm::function_ref<void()> fail) {
  if (test.isKnown(true)) return;
  if (mayBet(kind)) return guard(test, kind);
  Block* holds = builder_.branch(!test, 1, Builder::kLikely);
  fail();
  builder_.block = holds;
}

Node* MethodParser::requireNonNull(Node* object) {
  require(!builder_.isNull(object), SpeculationKind::NonNull, [&] { raise(runtime::kThrowNullPointer); });
  return learn(object, {.isNonNull = true});
}

bool MethodParser::requireInitialized(runtime::Class& type) {
  if (type.isInitialized()) return true;
  if (trap(SpeculationKind::Uninitialized)) return false;
  callRuntime(runtime::kInitialize, Type::Void, {graph_.address(&type)});
  return true;
}

Node* MethodParser::callRuntime(const runtime::SlowPath& slowPath, Type result, Nodes arguments) {
  Node* node = graph_.newNode(Op::CallRuntime, result, arguments);
  node->slowPath = &slowPath;
  return emitThrowing(node, ResumeMode::Execute);
}

Node* MethodParser::callLinker(const runtime::SlowPath& slowPath, Type result, Nodes arguments) {
  llvm::SmallVector<Node*> all = {graph_.address(&method_), graph_.intConstant(static_cast<int32_t>(bci()))};
  all.append(arguments.begin(), arguments.end());
  return callRuntime(slowPath, result, all);
}

void MethodParser::raise(const runtime::SlowPath& slowPath, Nodes arguments) {
  // Its message and its stack trace are most of an exception's cost, and here nobody could read them.
  runtime::Class* type = classThrownBy(slowPath, *method_.holder->engine);
  if (type && runtime::allocatesInline(*type) && ignoresException(*type)) return dispatchException(newInstance(*type));
  Node* node = builder_.emit(Op::CallRuntime, Type::Void, arguments, &slowPath);
  node->state = frameState(ResumeMode::Execute);
  if (handlesExceptions()) {
    node->onException = runtime::ExceptionMode::Catch;
    dispatchException(catchException());
  } else {
    builder_.end(Op::Unreachable);
  }
}

} // namespace hunch::optimizer
