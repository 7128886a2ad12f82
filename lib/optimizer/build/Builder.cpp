#include "optimizer/build/Builder.h"

#include "optimizer/Fold.h"
#include "runtime/Engine.h"
#include "runtime/classes/Classes.h"

#include <utility>

namespace hunch::optimizer {

using namespace ir;

Node* Builder::emit(Node* node) {
  if (Node* folded = fold(graph, *node)) return folded;
  block->append(node);
  compilation.inlinedNodes += inliningDepth != 0 && !node->is(Op::Refine) ? 1 : 0;
  return node;
}

Node* Builder::emit(Op op, Type result, llvm::ArrayRef<Node*> inputs, const void* operand) {
  Node* node = graph.newNode(op, result, inputs);
  node->operand = operand;
  return emit(node);
}

Node* Builder::access(Op op, BasicType type, llvm::ArrayRef<Node*> inputs, bool isVolatile) {
  const bool isStore = op == Op::StoreElement || op == Op::CopyElements || op == Op::StoreRaw;
  Node* node = graph.newNode(op, isStore ? Type::Void : typeOf(type), inputs);
  node->memoryType = type;
  node->isVolatile = isVolatile;
  return emit(node);
}

Node* Builder::narrow(Node* value, BasicType type) {
  return value->result == Type::Int && type != BasicType::Int ? access(Op::Narrow, type, {value}) : value;
}

Node* Builder::lengthOf(Node* array) {
  if (unrefined(array)->is(Op::Object)) return readConstant(BasicType::Int, array, heap::kArrayLengthOffset);
  return emit(Op::Length, Type::Int, {array});
}

Node* Builder::mirrorOf(const runtime::Class& type) {
  return readConstant(BasicType::Reference, nullptr, reinterpret_cast<intptr_t>(type.mirrorRoot.address()));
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
  return {emit(Op::InstanceOf, Type::Bool, {object}, &type)};
}

Test Builder::isNullOrInstance(Node* object, runtime::Class& type) {
  if (type.depth == 0 || (object->stamp.type && object->stamp.type->isSubtypeOf(type)))
    return {graph.boolConstant(true)};
  return {arithmetic(Op::Or, {isNull(object).condition, isInstance(object, type).condition})};
}

Test Builder::hasClass(Node* object, const runtime::Class& type) {
  return compare(Op::Equal, classOf(object), graph.address(&type));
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

Node* Builder::readConstant(BasicType type, Node* holder, intptr_t offset) {
  const runtime::RunningScope running(compilation.thread);
  const auto base = reinterpret_cast<intptr_t>(holder ? objectOf(holder) : nullptr);
  return constant(type, runtime::loadValue(reinterpret_cast<void*>(base + offset), type));
}

Node* Builder::constant(BasicType type, runtime::Value value) {
  if (type == BasicType::Reference && value.asObject()) return objectConstant(value.asObject());
  return graph.constant(typeOf(type), value);
}

runtime::Object* Builder::objectOf(Node* node) {
  return unrefined(node)->is(Op::Object) ? *unrefined(node)->root : nullptr;
}

Node* Builder::objectConstant(runtime::Object* object) {
  for (Node* known : objects_)
    if (*known->root == object) return known;
  Node* node = objects_.emplace_back(graph.newNode(Op::Object, Type::Ref));
  node->root = compilation.thread.engine().strongRoots().add(object).address();
  node->stamp = {&runtime::classOf(object), true, true};
  graph.roots.emplace_back(node->root);
  return node;
}

const profile::ProfileSnapshot& Builder::profileOf(runtime::MethodVersion& method) {
  const auto [entry, isNew] = compilation.profiles.try_emplace(&method);
  if (isNew && compilation.completeProfile) compilation.completeProfile(method);
  if (isNew) entry->second = profile::MethodProfile::of(method).snapshot();
  return entry->second;
}

Stamp declaredStamp(runtime::Class* type) {
  // The verifier lets any object pass for an interface.
  const runtime::Class* element = type;
  while (element && element->isArray()) element = element->component;
  return element && !element->isInterface() ? Stamp{type, type->isLeaf()} : Stamp{};
}

Stamp declaredStamp(const runtime::Class& context, std::string_view descriptor) {
  if (bytecode::basicTypeOf(descriptor) != BasicType::Reference) return {};
  const size_t dimensions = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(dimensions);
  runtime::Class* type = element.front() == 'L'
                             ? runtime::findLoadedClass(*context.loader, bytecode::classNameOfDescriptor(element))
                             : &context.engine->primitiveClass(bytecode::basicTypeOf(element));
  for (size_t i = 0; type && i < dimensions; ++i) type = type->arrayClass;
  return declaredStamp(type);
}

Stamp meet(Stamp a, Stamp b) {
  Stamp common{nullptr, a.isExact && b.isExact && a.type == b.type, a.isNonNull && b.isNonNull};
  if (a.type && b.type) {
    common.type = a.type;
    while (common.type && !b.type->isSubtypeOf(*common.type)) common.type = common.type->super;
  }
  return common;
}

} // namespace hunch::optimizer
