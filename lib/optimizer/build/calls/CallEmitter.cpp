#include "optimizer/build/calls/CallEmitter.h"

#include "optimizer/build/Exceptions.h"

namespace hunch::optimizer {

using namespace ir;
using runtime::ResumeMode;

Node* CallEmitter::invoke(Node* target, Nodes arguments) {
  llvm::SmallVector<Node*> inputs = {target};
  inputs.append(arguments.begin(), arguments.end());
  Node* waiting = scope_.stateDuringCall();
  if (!waiting) {
    Node* before = scope_.frame.state(ResumeMode::Execute);
    scope_.builder.end(Op::TailInvoke, inputs)->terminator()->state = before;
    return nullptr;
  }

  const std::string_view result =
      bytecode::resultDescriptorOf(scope_.pool().descriptorOf(scope_.instruction().operand));
  Node* node = scope_.graph.newNode(Op::Invoke, typeOf(bytecode::basicTypeOf(result)), inputs);
  node->stamp = scope_.view.classes.declaredStamp(*scope_.method.holder, result);
  node->state = waiting;
  Exceptions(scope_).route(scope_.builder.emit(node));
  return node;
}

Node* CallEmitter::callRuntime(const runtime::SlowPath& slowPath, Type result, Nodes arguments) {
  return emitThrowing(scope_.graph.newNode(Op::CallRuntime, result, arguments, Helper{&slowPath}), ResumeMode::Execute);
}

Node* CallEmitter::callLinker(const runtime::SlowPath& slowPath, Type result, Nodes arguments) {
  Graph& graph = scope_.graph;
  llvm::SmallVector<Node*> all = {graph.symbolOf(scope_.method), graph.intConstant(static_cast<int32_t>(scope_.bci()))};
  all.append(arguments.begin(), arguments.end());
  return callRuntime(slowPath, result, all);
}

Node* CallEmitter::emitThrowing(Node* node, ResumeMode mode) {
  node->state = scope_.frame.state(mode);
  Exceptions(scope_).route(scope_.builder.emit(node));
  return node;
}

} // namespace hunch::optimizer
