#include "optimizer/build/instructions/Loads.h"

#include "optimizer/Fold.h"
#include "optimizer/Stamps.h"
#include "optimizer/build/Bets.h"
#include "runtime/Primitives.h"
#include <llvm/Support/MathExtras.h>

namespace hunch::optimizer {

using namespace ir;

namespace {

void markStable(Node* array, size_t levels) {
  if (!array->is(Op::Object)) return;
  uint8_t& known = array->as<ConstantObject>().stableLevels;
  known = std::max(known, static_cast<uint8_t>(levels));
}

/// An assumption that the field will not be rewritten, or null.
const runtime::Assumption* findUnchanged(Scope& scope, const runtime::Field& field, Node* object) {
  if (!scope.flags.FoldUnchangedFields || !Bets(scope).allows(SpeculationKind::UnchangedField)) return nullptr;
  if (const runtime::Assumption* assumption = scope.view.classes.unchangedAssumption(field)) return assumption;
  return object ? scope.view.constants.watch(object, field) : nullptr;
}

/// A static that holds a large number of no pattern is often a hash seed or a time, and code that had it as a constant
/// would serve no other run. Only a divisor gains much from being one.
bool isLikelySeed(const Scope& scope, const Node& value) {
  constexpr int64_t kLargestPlainNumber = 1 << 16;
  if (!value.isConstant() || isFloatingPoint(value.result) || std::abs(value.bits() / 2) <= kLargestPlainNumber / 2)
    return false;
  const auto bits = static_cast<uint64_t>(value.bits());
  if (llvm::isShiftedMask_64(bits) || llvm::isShiftedMask_64(~bits)) return false;
  const bytecode::Opcode next{scope.body.code.bytes[scope.instruction().next()]};
  return next < bytecode::Opcode::Idiv || next > bytecode::Opcode::Drem;
}

/// Null unless the field's value is a constant.
Node* foldField(Scope& scope, const runtime::Field& field, Node* object) {
  if (const Node* box = object ? unrefined(object) : nullptr; box && box->is(Op::Box) && field.holder == &box->type())
    return box->inputs[0];
  const bool hasKnownHolder = object
                                  ? unrefined(object)->is(Op::Object) && object->stamp.type->isSubtypeOf(*field.holder)
                                  : scope.view.links.isInitialized(*field.holder);
  if (!hasKnownHolder) return nullptr;

  Bets bets(scope);
  const bool isTrustedFinal = field.flags.isFinal() && (!object || field.holder->trustsFinalFields);
  const std::optional<std::string_view> promise = field.isStable ? runtime::labelOf(field) : std::nullopt;
  const bool isStable =
      field.isStable && scope.flags.FoldStableFields && (!promise || bets.allows(SpeculationKind::StableField));
  const runtime::Assumption* assumption = isTrustedFinal || isStable ? nullptr : findUnchanged(scope, field, object);
  if (!isTrustedFinal && !isStable && !assumption) return nullptr;

  ConstantView& constants = scope.view.constants;
  // Zero would mean that its one write is still to come.
  Node* value = isStable || assumption ? constants.fieldUnlessZero(object, field) : constants.fieldOf(object, field);
  if (!value || (!object && scope.view.links.transcript && isLikelySeed(scope, *value))) return nullptr;
  if (isStable) markStable(value, field.descriptor.find_first_not_of('['));
  constants.relyOn(field);
  if (isStable && promise) bets.record(SpeculationKind::StableField, field.qualifiedName() + " has been set", *promise);
  if (assumption)
    bets.assume(SpeculationKind::UnchangedField, *assumption, field.qualifiedName() + " has not been rewritten",
                field.qualifiedName() + " may be rewritten");
  return value;
}

/// Null unless the array is stable and the element has been set.
Node* foldElement(Scope& scope, BasicType type, Node* array, const Node* index) {
  const size_t levels = unrefined(array)->is(Op::Object) ? unrefined(array)->as<ConstantObject>().stableLevels : 0;
  ConstantView& constants = scope.view.constants;
  if (levels == 0 || !index->isConstant() || index->bits() < 0 || index->bits() >= constants.lengthOf(array))
    return nullptr;
  Node* value = constants.elementUnlessZero(array, type, static_cast<int32_t>(index->bits()));
  if (value) markStable(value, levels - 1);
  return value;
}

} // namespace

Node* loadField(Scope& scope, const runtime::Field& field, Node* object) {
  if (Node* constant = foldField(scope, field, object)) return constant;
  Node* load =
      scope.builder.emit(Op::LoadField, typeOf(field.type), object ? Nodes(object) : Nodes(), NamedField{&field});
  load->isVolatile = field.flags.isVolatile();
  load->stamp = scope.view.classes.declaredStamp(*field.holder, field.descriptor);
  return load;
}

Node* loadElement(Scope& scope, BasicType type, Node* array, Node* index) {
  if (Node* constant = foldElement(scope, type, array, index)) return constant;
  Node* element = scope.builder.access(Op::LoadElement, type, {array, index});
  if (type == BasicType::Reference && array->stamp.type) element->stamp = stampOfDeclared(array->stamp.type->component);
  return element;
}

} // namespace hunch::optimizer
