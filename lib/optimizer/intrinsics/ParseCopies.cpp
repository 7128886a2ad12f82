// The intrinsics that copy: System.arraycopy and Object.clone.
#include "optimizer/build/MethodParser.h"
#include "runtime/Engine.h"
#include "runtime/Intrinsics.h"
#include "runtime/Objects.h"
#include "runtime/classes/Classes.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr int64_t kMostCopiedSingly = 8;

bool acceptsEveryElement(const Stamp& target, const Stamp& source) {
  return target.isExact && target.type->isArray() && source.type && source.type->isSubtypeOf(*target.type);
}

} // namespace

Node* MethodParser::expandArrayCopy(const Intrinsic& intrinsic, runtime::Method& target, Nodes arguments) {
  Node* source = arguments[0];
  Node* destination = arguments[2];
  Node* count = arguments[4];
  if (!acceptsEveryElement(destination->stamp, source->stamp)) return expandAttempt(intrinsic, target, arguments);

  const auto either = [&](Node* left, Node* right) { return builder_.arithmetic(Op::Or, {left, right}); };
  // The sum of two ints that are not negative is exact as an unsigned one.
  const auto overruns = [&](Node* array, Node* from) {
    return builder_.compare(Op::Below, builder_.lengthOf(array), builder_.arithmetic(Op::Add, {from, count})).condition;
  };
  const auto copyIfInRange = [&] {
    Node* signs = either(either(arguments[1], arguments[3]), count);
    Node* isNegative = builder_.compare(Op::Less, signs, graph_.intConstant(0)).condition;
    Node* isOutside = either(isNegative, either(overruns(source, arguments[1]), overruns(destination, arguments[3])));
    return expandOrCall(!Test{isOutside}, target, arguments, [&] { return copyElements(arguments); });
  };
  Node* hasNull = either(builder_.isNull(source).condition, builder_.isNull(destination).condition);
  return expandOrCall(!Test{hasNull}, target, arguments, copyIfInRange);
}

Node* MethodParser::copyElements(Nodes arguments) {
  const runtime::Class* component = arguments[2]->stamp.type->component;
  const BasicType type = component->basicType == BasicType::Boolean ? BasicType::Byte : component->basicType;
  Node* source = arguments[0];
  const Node* from = arguments[1];
  const Node* count = arguments[4];
  const Node* length = builder_.lengthOf(source);
  // Predication knows only an element's own range check, so these loads must need none.
  const bool isFew = from->isConstant() && count->isConstant() && length->isConstant() && from->number >= 0 &&
                     count->number <= kMostCopiedSingly && from->number + count->number <= length->number;
  if (!isFew) return builder_.access(Op::CopyElements, type, arguments);

  // The ranges may overlap, so every load comes first.
  llvm::SmallVector<Node*, kMostCopiedSingly> elements;
  for (int32_t i = 0; i < count->number; ++i)
    elements.push_back(loadElement(type, source, graph_.intConstant(static_cast<int32_t>(from->number) + i)));
  for (const auto [offset, element] : llvm::enumerate(elements)) {
    Node* index = builder_.arithmetic(Op::Add, {arguments[3], graph_.intConstant(static_cast<int32_t>(offset))});
    builder_.access(Op::StoreElement, type, {arguments[2], index, element});
  }
  return nullptr;
}

std::optional<Node*> MethodParser::expandClone(Node* object) {
  runtime::Class* type = object->stamp.type;
  if (!type || type->isInterface() || type->referenceStrength != heap::ReferenceStrength::None) return std::nullopt;
  if (!type->isSubtypeOf(*runtime::findLoadedClass(type->engine->bootLoader(), "java/lang/Cloneable")))
    return std::nullopt;
  if (object->stamp.isExact && type->isArray()) {
    Node* length = builder_.lengthOf(object);
    Node* copy = newArray(*type, length);
    Node* start = graph_.intConstant(0);
    copyElements({object, start, copy, start, length});
    return copy;
  }
  if (object->stamp.isExact && runtime::allocatesInline(*type) && !type->hasFinalizer) {
    Node* copy = newInstance(*type);
    for (const runtime::Field* field : instanceFieldsOf(*type))
      builder_.emit(Op::StoreField, Type::Void, {copy, loadField(*field, object)}, field);
    builder_.emit(Op::Publish, Type::Void, {copy});
    return copy;
  }
  Node* copy = graph_.newNode(Op::CallRuntime, Type::Ref, {object});
  copy->slowPath = &runtime::kClone;
  copy->stamp = object->stamp;
  // It must not be repeated after a deoptimization: each copy is finalized.
  return emitThrowing(copy, runtime::ResumeMode::AfterCall);
}

} // namespace hunch::optimizer
