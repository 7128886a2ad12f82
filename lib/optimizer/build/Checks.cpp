#include "optimizer/build/Checks.h"

#include "optimizer/build/Allocator.h"
#include "optimizer/build/Exceptions.h"
#include "optimizer/build/calls/CallEmitter.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

/// Null if the class is not loaded, or is not one that programs throw in their hot code.
runtime::Class* classThrownBy(const runtime::SlowPath& slowPath, ClassView& classes) {
  constexpr std::pair<const runtime::SlowPath*, std::string_view> kThrown[] = {
      {&runtime::kThrowNullPointer, "java/lang/NullPointerException"},
      {&runtime::kThrowDivisionByZero, "java/lang/ArithmeticException"},
      {&runtime::kThrowIndexOutOfBounds, "java/lang/ArrayIndexOutOfBoundsException"},
      {&runtime::kThrowClassCast, "java/lang/ClassCastException"}};
  for (const auto& [thrower, name] : kThrown)
    if (thrower == &slowPath) return classes.bootClass(name);
  return nullptr;
}

} // namespace

void Checks::require(Test test, SpeculationKind kind, llvm::function_ref<void()> fail) {
  if (test.isKnown(true)) return;
  if (Bets bets(scope_); bets.allows(kind)) return bets.guard(test, kind);
  Block* holds = scope_.builder.branch(!test, 1, Builder::kLikely);
  fail();
  scope_.builder.block = holds;
}

void Checks::raise(const runtime::SlowPath& slowPath, Nodes arguments) {
  Exceptions exceptions(scope_);
  // Its message and its stack trace are most of an exception's cost, and here nobody could read them.
  runtime::Class* type = classThrownBy(slowPath, scope_.view.classes);
  if (type && exceptions.areIgnored(*type) && scope_.view.classes.allocatesInline(*type))
    return exceptions.dispatch(Allocator(scope_).newInstance(*type));
  Node* node = scope_.builder.emit(Op::CallRuntime, Type::Void, arguments, Helper{&slowPath});
  node->state = scope_.frame.state(runtime::ResumeMode::Execute);
  if (exceptions.areHandled()) {
    node->onException = runtime::ExceptionMode::Catch;
    exceptions.dispatch(exceptions.takePending());
  } else {
    scope_.builder.end(Op::Unreachable);
  }
}

Node* Checks::requireNonNull(Node* object) {
  require(!scope_.builder.isNull(object), SpeculationKind::NonNull, [&] { raise(runtime::kThrowNullPointer); });
  return scope_.frame.learn(object, {.isNonNull = true});
}

Node* Checks::requireInRange(Node* array, Node* index) {
  array = requireNonNull(array);
  Node* length = scope_.builder.lengthOf(array);
  require(scope_.builder.compare(Op::Below, index, length), SpeculationKind::InRange,
          [&] { raise(runtime::kThrowIndexOutOfBounds, {index, length}); });
  return array;
}

bool Checks::requireInitialized(runtime::Class& type) {
  if (scope_.view.links.isInitialized(type)) return true;
  if (Bets(scope_).trap(SpeculationKind::Uninitialized)) return false;
  CallEmitter(scope_).callRuntime(runtime::kInitialize, Type::Void, {scope_.graph.symbolOf(type)});
  return true;
}

void Checks::requireInterface(const runtime::ResolvedCall& call, Node* receiver, runtime::Class* tested) {
  if (!call.requiredInterface) return;
  Builder& builder = scope_.builder;
  require(builder.isInstance(receiver, *tested), SpeculationKind::CastSucceeds, [&] {
    raise(runtime::kThrowMissingInterface, {builder.classOf(receiver), scope_.graph.symbolOf(*call.requiredInterface)});
  });
}

} // namespace hunch::optimizer
