#include "optimizer/build/calls/Calls.h"

#include "optimizer/build/Checks.h"
#include "optimizer/build/calls/CallEmitter.h"
#include "optimizer/build/calls/Inliner.h"
#include "optimizer/build/calls/Receivers.h"
#include "optimizer/build/guests/DispatchLoop.h"
#include "optimizer/intrinsics/Primitives.h"
#include "runtime/TailCalls.h"
#include "runtime/guests/DispatchLoops.h"

namespace hunch::optimizer {

using namespace ir;
using bytecode::Opcode;

namespace {

/// Has the runtime link the call each time.
Node* callUnresolved(Scope& scope, llvm::SmallVector<Node*> arguments, bool hasReceiver) {
  CallEmitter calls(scope);
  Node* target =
      calls.callLinker(runtime::kLinkCall, Type::Long, {hasReceiver ? arguments[0] : scope.graph.zero(Type::Ref)});
  // A method ignores an argument that it does not take, so the appendix is passed whether or not there is one.
  arguments.push_back(scope.builder.emit(Op::LoadThread, Type::Ref, {}, ThreadOffset{runtime::kAppendixOffset}));
  if (!scope.isAtTailCall) return calls.invoke(target, arguments);

  // Only now is it known whether the callee looks at its caller's frame.
  Builder& builder = scope.builder;
  Node* needsFrame = builder.emit(Op::CallLeaf, Type::Int, {target}, Helper{&runtime::kIsCallerSensitive});
  Block* keepsFrame = builder.branch(!builder.isNonZero(needsFrame), Builder::kLikely, 1);
  std::vector<Edge> edges;
  const auto finishPath = [&] {
    Node* result = calls.invoke(target, arguments);
    if (builder.block) edges.push_back(leave(builder, {result->result != Type::Void ? result : nullptr}));
  };
  finishPath();
  builder.block = keepsFrame;
  scope.isAtTailCall = false;
  finishPath();
  return merge(builder, std::move(edges))[0];
}

} // namespace

void parseCall(Scope& scope) {
  Checks checks(scope);
  const runtime::ResolvedCall* resolved = scope.view.links.callAt(scope.method, scope.bci());
  if (!resolved && Bets(scope).trap(SpeculationKind::Unresolved)) return;
  if (resolved && resolved->dispatch == runtime::Dispatch::Static &&
      !checks.requireInitialized(*resolved->method->holder))
    return;

  if (scope.dispatchLoop && std::ranges::binary_search(scope.method.dispatchLoops->mergePoints, scope.bci())) {
    const bool isPrimitive = resolved && resolved->method->primitive == runtime::Primitive::MergePoint;
    return isPrimitive ? scope.dispatchLoop->arrive() : scope.dispatchLoop->giveUp();
  }

  const bytecode::Instruction& instruction = scope.instruction();
  const bool hasReceiver = instruction.opcode != Opcode::Invokestatic && instruction.opcode != Opcode::Invokedynamic;
  scope.frame.drop(bytecode::parameterSlotsOf(scope.pool().descriptorOf(instruction.operand)) + (hasReceiver ? 1 : 0));
  llvm::SmallVector<Node*> arguments;
  for (Node* slot : scope.frame.popped())
    if (slot) arguments.push_back(slot);

  scope.isAtTailCall = runtime::isTailCall(scope.method, scope.bci(), resolved ? resolved->method : nullptr);
  Node* result = nullptr;
  if (resolved) {
    if (hasReceiver) arguments[0] = checks.requireNonNull(arguments[0]);
    if (parsePrimitive(scope, *resolved->method, arguments)) return;
    if (resolved->appendix) arguments.push_back(scope.view.constants.appendixOf(*resolved));
    result = callResolved(scope, *resolved, arguments);
  } else {
    result = callUnresolved(scope, std::move(arguments), hasReceiver);
  }
  if (scope.builder.block && result && result->result != Type::Void) scope.frame.push(result);
}

Node* callResolved(Scope& scope, const runtime::ResolvedCall& resolved, Nodes arguments) {
  if (resolved.dispatches()) return Receivers(scope, resolved).call(arguments);
  if (resolved.requiredInterface) Checks(scope).requireInterface(resolved, arguments[0], resolved.requiredInterface);
  return Inliner(scope).call(*resolved.method, arguments);
}

} // namespace hunch::optimizer
