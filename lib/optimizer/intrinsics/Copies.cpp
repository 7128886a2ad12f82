#include "optimizer/intrinsics/Copies.h"

#include "optimizer/build/Allocator.h"
#include "optimizer/build/calls/CallEmitter.h"
#include "optimizer/build/instructions/Loads.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr int64_t kMostCopiedSingly = 8;

bool acceptsEveryElement(const Stamp& target, const Stamp& source) {
  return target.isExact && target.type->isArray() && source.type && source.type->isSubtypeOf(*target.type);
}

/// Takes the arguments of an `arraycopy` that cannot fail.
Node* copyElements(Scope& scope, Nodes arguments) {
  Builder& builder = scope.builder;
  const runtime::Class* component = arguments[2]->stamp.type->component;
  const BasicType type = component->basicType == BasicType::Boolean ? BasicType::Byte : component->basicType;
  Node* source = arguments[0];
  const Node* from = arguments[1];
  const Node* count = arguments[4];
  const Node* length = builder.lengthOf(source);
  // Loop predication may move a load that has no range check of its own, so these must be in range whatever happens.
  const bool isFew = from->isConstant() && count->isConstant() && length->isConstant() && from->bits() >= 0 &&
                     count->bits() <= kMostCopiedSingly && from->bits() + count->bits() <= length->bits();
  if (!isFew) return builder.access(Op::CopyElements, type, arguments);

  // The ranges may overlap, so every load comes first.
  llvm::SmallVector<Node*, kMostCopiedSingly> elements;
  for (int32_t i = 0; i < count->bits(); ++i)
    elements.push_back(
        loadElement(scope, type, source, scope.graph.intConstant(static_cast<int32_t>(from->bits()) + i)));
  for (const auto [offset, element] : llvm::enumerate(elements)) {
    Node* index = builder.arithmetic(Op::Add, {arguments[3], scope.graph.intConstant(static_cast<int32_t>(offset))});
    builder.access(Op::StoreElement, type, {arguments[2], index, element});
  }
  return nullptr;
}

} // namespace

Node* expandArrayCopy(const IntrinsicCall& call) {
  Builder& builder = call.scope.builder;
  const Nodes arguments = call.arguments;
  Node* source = arguments[0];
  Node* destination = arguments[2];
  Node* count = arguments[4];
  if (!acceptsEveryElement(destination->stamp, source->stamp)) return call.attempt();

  const auto either = [&](Node* left, Node* right) { return builder.arithmetic(Op::Or, {left, right}); };
  // The sum of two ints that are not negative is exact as an unsigned one.
  const auto overruns = [&](Node* array, Node* from) {
    return builder.compare(Op::Below, builder.lengthOf(array), builder.arithmetic(Op::Add, {from, count})).condition;
  };
  const auto copyIfInRange = [&] {
    Node* signs = either(either(arguments[1], arguments[3]), count);
    Node* isNegative = builder.compare(Op::Less, signs, builder.graph.intConstant(0)).condition;
    Node* isOutside = either(isNegative, either(overruns(source, arguments[1]), overruns(destination, arguments[3])));
    return call.expandOrCall(!Test{isOutside}, [&] { return copyElements(call.scope, arguments); });
  };
  Node* hasNull = either(builder.isNull(source).condition, builder.isNull(destination).condition);
  return call.expandOrCall(!Test{hasNull}, copyIfInRange);
}

std::optional<Node*> expandClone(Scope& scope, Node* object) {
  Builder& builder = scope.builder;
  runtime::Class* type = object->stamp.type;
  if (!type || type->isInterface() || type->referenceStrength != heap::ReferenceStrength::None) return std::nullopt;
  if (!type->isSubtypeOf(*scope.view.classes.bootClass("java/lang/Cloneable"))) return std::nullopt;

  if (object->stamp.isExact && type->isArray()) {
    Node* length = builder.lengthOf(object);
    Node* copy = Allocator(scope).newArray(*type, length);
    Node* start = scope.graph.intConstant(0);
    copyElements(scope, {object, start, copy, start, length});
    return copy;
  }
  if (object->stamp.isExact && !type->hasFinalizer && scope.view.classes.allocatesInline(*type)) {
    Node* copy = Allocator(scope).newInstance(*type);
    for (const runtime::Field* field : instanceFieldsOf(*type))
      builder.emit(Op::StoreField, Type::Void, {copy, loadField(scope, *field, object)}, NamedField{field});
    builder.emit(Op::Publish, Type::Void, {copy});
    return copy;
  }
  Node* copy = scope.graph.newNode(Op::CallRuntime, Type::Ref, {object}, Helper{&runtime::kClone});
  copy->stamp = object->stamp;
  // It must not be repeated after a deoptimization: each copy is finalized.
  return CallEmitter(scope).emitThrowing(copy, runtime::ResumeMode::AfterCall);
}

} // namespace hunch::optimizer
