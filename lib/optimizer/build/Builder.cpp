#include "optimizer/build/Builder.h"

#include "optimizer/Fold.h"

#include <utility>

namespace hunch::optimizer {

using namespace ir;

Node* Builder::emit(Node* node) {
  if (Node* folded = fold(graph, *node)) return folded;
  block->append(node);
  compilation.inlinedNodes += inliningDepth != 0 && !node->is(Op::Refine) ? 1 : 0;
  return node;
}

Node* Builder::emit(Op op, Type result, llvm::ArrayRef<Node*> inputs, Payload payload) {
  // Most of an interpreter folds away, and a graph never frees a node.
  if (!inputs.empty() && llvm::all_of(inputs, [](const Node* input) { return input->isConstant(); })) {
    Node trial{.op = op, .result = result, .inputs{inputs}, .payload = payload};
    if (Node* folded = fold(graph, trial)) return folded;
  }
  return emit(graph.newNode(op, result, inputs, payload));
}

Node* Builder::access(Op op, BasicType type, llvm::ArrayRef<Node*> inputs, bool isVolatile) {
  const bool isStore = op == Op::StoreElement || op == Op::CopyElements || op == Op::StoreRaw;
  Node* node = graph.newNode(op, isStore ? Type::Void : typeOf(type), inputs, ValueType{type});
  node->isVolatile = isVolatile;
  return emit(node);
}

Node* Builder::narrow(Node* value, BasicType type) {
  return value->result == Type::Int && type != BasicType::Int ? access(Op::Narrow, type, {value}) : value;
}

Node* Builder::lengthOf(Node* array) {
  if (unrefined(array)->is(Op::Object)) return graph.intConstant(compilation.view.constants.lengthOf(array));
  return emit(Op::Length, Type::Int, {array});
}

Node* Builder::toInt(Test test) {
  return emit(Op::Select, Type::Int, {test.condition, graph.intConstant(test.sense), graph.intConstant(!test.sense)});
}

Node* Builder::refine(Node* object, Stamp stamp) {
  const Stamp& known = object->stamp;
  stamp.isNonNull |= known.isNonNull;
  const bool keepsType =
      known.isExact || (!stamp.isExact && known.type && stamp.type && known.type->isSubtypeOf(*stamp.type));
  if (!stamp.type || keepsType) stamp = {known.type, known.isExact, stamp.isNonNull};
  if (stamp == known || object->isNull()) return object;
  Node* refined = emit(Op::Refine, Type::Ref, {unrefined(object)});
  refined->stamp = stamp;
  return refined;
}

Test Builder::isInstance(Node* object, runtime::Class& type) {
  if (object->stamp.type && object->stamp.type->isSubtypeOf(type)) return !isNull(object);
  if (object->stamp.isNonNull && type.isLeaf()) return hasClass(object, type);
  return {emit(Op::InstanceOf, Type::Bool, {object}, NamedClass{&type})};
}

Test Builder::isNullOrInstance(Node* object, runtime::Class& type) {
  if (type.depth == 0 || (object->stamp.type && object->stamp.type->isSubtypeOf(type)))
    return {graph.boolConstant(true)};
  return {arithmetic(Op::Or, {isNull(object).condition, isInstance(object, type).condition})};
}

Test Builder::hasClass(Node* object, const runtime::Class& type) {
  return compare(Op::Equal, classOf(object), graph.symbolOf(type));
}

Block* Builder::end(Op op, llvm::ArrayRef<Node*> inputs) {
  emit(op, Type::Void, inputs);
  return std::exchange(block, nullptr);
}

Block* Builder::branch(Test test, uint64_t holds, uint64_t fails) {
  Block* source = end(Op::Branch, {test.condition});
  block = graph.newBlock();
  Block* other = graph.newBlock();
  source->addSuccessor(test.sense ? block : other);
  source->addSuccessor(test.sense ? other : block);
  source->weights = {test.sense ? holds : fails, test.sense ? fails : holds};
  return other;
}

} // namespace hunch::optimizer
