#include "optimizer/intrinsics/IntrinsicCall.h"

#include "optimizer/Fold.h"
#include "optimizer/build/Bets.h"
#include "optimizer/build/calls/CallEmitter.h"

namespace hunch::optimizer {

using namespace ir;

// The test is not a guard: the intrinsic may have had its effect by then, and a guard can be forced to fail.
Node* IntrinsicCall::expandOrCall(Test isCovered, llvm::function_ref<Node*()> expand, Others others) const {
  if (isCovered.isKnown(true)) return expand();
  Builder& builder = scope.builder;
  std::vector<Edge> edges;
  const auto finishPath = [&](Node* result) {
    if (builder.block) edges.push_back(leave(builder, {target.resultType == BasicType::Void ? nullptr : result}));
  };
  Block* uncovered = builder.branch(isCovered, Builder::kLikely, 1);
  finishPath(expand());
  builder.block = uncovered;
  if (others == Others::AreCommon || !Bets(scope).trap(SpeculationKind::Intrinsic))
    finishPath(CallEmitter(scope).invoke(target.main, arguments));
  return merge(builder, std::move(edges))[0];
}

Node* IntrinsicCall::callSlowPath(Type result) const {
  const Nodes passed = arguments.drop_front(intrinsic.ignoresReceiver ? 1 : 0).drop_back(intrinsic.ignoresLast ? 1 : 0);
  return scope.builder.emit(Op::CallLeaf, result, passed, Helper{intrinsic.slowPath});
}

Stamp IntrinsicCall::resultStamp() const {
  return scope.view.classes.declaredStamp(*target.holder, bytecode::resultDescriptorOf(target.descriptor));
}

Node* IntrinsicCall::attempt() const {
  const bool hasResult = target.resultType != BasicType::Void;
  Node* outcome = callSlowPath(hasResult ? typeOf(target.resultType) : Type::Int);
  outcome->stamp = resultStamp();
  return expandOrCall(
      scope.builder.isNonZero(outcome), [&] { return outcome; }, hasResult ? Others::AreCommon : Others::AreRare);
}

Node* IntrinsicCall::leaf() const {
  Builder& builder = scope.builder;
  const Type result = typeOf(target.resultType);
  const bool isOnObjects = llvm::all_of(arguments, [](Node* argument) { return unrefined(argument)->is(Op::Object); });
  if (isOnObjects && intrinsic.slowPath->effects == runtime::SlowPath::Effects::Pure &&
      (result == Type::Int || result == Type::Ref) && arguments.size() <= 2)
    return scope.view.constants.evaluate(*intrinsic.slowPath, result, arguments);

  Node* hasNull = scope.graph.boolConstant(false);
  for (Node* argument : arguments)
    if (intrinsic.refusesNull && argument->result == Type::Ref)
      hasNull = builder.arithmetic(Op::Or, {builder.isNull(argument).condition, hasNull});
  return expandOrCall(!Test{hasNull}, [&] { return callSlowPath(result); });
}

} // namespace hunch::optimizer
