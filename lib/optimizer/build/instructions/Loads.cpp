#include "optimizer/build/instructions/Loads.h"

#include "optimizer/Fold.h"
#include "optimizer/Stamps.h"
#include "optimizer/build/Bets.h"
#include "runtime/Primitives.h"
#include <llvm/Support/MathExtras.h>

namespace hunch::optimizer {

using namespace ir;

namespace {

void markStable(Builder& builder, Node* array, size_t levels, bool isWatched) {
  if (!array->is(Op::Object)) return;
  uint8_t& known = array->as<ConstantObject>().stableLevels;
  known = std::max(known, static_cast<uint8_t>(levels));
  if (isWatched && levels != 0) builder.watchedArrays.try_emplace(array);
}

/// Whether the bet is one that a guest's code has not made yet.
bool isNewBet(Scope& scope, const runtime::Assumption* assumption, const runtime::Field* field) {
  return scope.builder.guestAssumptions.insert({assumption, field}).second || (field && !scope.isInGuest);
}

/// What became of a load that might have been a constant.
struct Folded {
  Node* value = nullptr;
  /// It would have been, but for being zero.
  bool isUnset = false;
};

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

Folded foldField(Scope& scope, const runtime::Field& field, Node* object) {
  if (const Node* box = object ? unrefined(object) : nullptr; box && box->is(Op::Box) && field.holder == &box->type())
    return {box->inputs[0]};
  const bool hasKnownHolder = object
                                  ? unrefined(object)->is(Op::Object) && object->stamp.type->isSubtypeOf(*field.holder)
                                  : scope.view.links.isInitialized(*field.holder);
  if (!hasKnownHolder) return {};

  Bets bets(scope);
  ConstantView& constants = scope.view.constants;
  const bool isTrustedFinal = field.flags.isFinal() && (!object || field.holder->trustsFinalFields);
  const bool mayBeStable = field.isStable && scope.flags.FoldStableFields;
  const runtime::Assumption* kept = mayBeStable && field.isWatched && bets.allows(SpeculationKind::StableField)
                                        ? constants.watchStable(object, field.holder)
                                        : nullptr;
  const bool isStable = mayBeStable && (kept || !field.isWatched);
  const runtime::Assumption* assumption = isTrustedFinal || isStable ? nullptr : findUnchanged(scope, field, object);
  if (!isTrustedFinal && !isStable && !assumption) return {};

  // Zero would mean that its one write is still to come.
  Node* value = isStable || assumption ? constants.fieldUnlessZero(object, field) : constants.fieldOf(object, field);
  if (!value) return {.isUnset = isStable || field.flags.isFinal()};
  if (!object && scope.view.links.transcript && isLikelySeed(scope, *value)) return {};
  if (isStable) markStable(scope.builder, value, field.descriptor.find_first_not_of('['), field.isWatched);
  constants.relyOn(field);
  if (kept && isNewBet(scope, kept, &field))
    bets.assume(SpeculationKind::StableField, *kept, field.qualifiedName() + " has been set",
                "a stable value was rewritten", *runtime::labelOf(field));
  if (assumption && isNewBet(scope, assumption, &field))
    bets.assume(SpeculationKind::UnchangedField, *assumption, field.qualifiedName() + " has not been rewritten",
                field.qualifiedName() + " may be rewritten");
  return {value};
}

Folded tryElement(Scope& scope, BasicType type, Node* array, int32_t index) {
  Builder& builder = scope.builder;
  const size_t levels = array->as<ConstantObject>().stableLevels;
  const bool isWatched = builder.watchedArrays.contains(array);
  const runtime::Assumption* kept = isWatched ? scope.view.constants.watchStable(array) : nullptr;
  if (levels == 0 || (isWatched && !kept)) return {};
  Node* value = scope.view.constants.elementUnlessZero(array, type, index);
  if (!value) return {.isUnset = true};
  if (isWatched) builder.watchedArrays[array] = Builder::ArrayUse::Folded;
  markStable(builder, value, levels - 1, isWatched);
  if (kept && isNewBet(scope, kept, nullptr) && !builder.compilation.reliesOn(*kept))
    Bets(scope).assume(SpeculationKind::StableField, *kept, "its elements have been set",
                       "a stable value was rewritten");
  return {value};
}

} // namespace

bool betOnZero(Scope& scope, Node* value) {
  Builder& builder = scope.builder;
  if (!scope.isInGuest || !Bets(scope).allowsAgain(SpeculationKind::StaysZero)) return false;
  if (isFloatingPoint(value->result))
    value = builder.emit(Op::Bitcast, value->result == Type::Float ? Type::Int : Type::Long, {value});
  Bets(scope).guard(!builder.isNonZero(value), SpeculationKind::StaysZero, "it is stable, and has not been set");
  return true;
}

Node* foldElement(Scope& scope, BasicType type, Node* array, int32_t index) {
  return tryElement(scope, type, array, index).value;
}

Node* loadField(Scope& scope, const runtime::Field& field, Node* object) {
  const Folded folded = foldField(scope, field, object);
  if (folded.value) return folded.value;
  Node* load =
      scope.builder.emit(Op::LoadField, typeOf(field.type), object ? Nodes(object) : Nodes(), NamedField{&field});
  load->isVolatile = field.flags.isVolatile();
  load->stamp = scope.view.classes.declaredStamp(*field.holder, field.descriptor);
  return folded.isUnset && betOnZero(scope, load) ? scope.graph.zero(load->result) : load;
}

Node* loadElement(Scope& scope, BasicType type, Node* array, Node* index) {
  const bool isKnownPlace = unrefined(array)->is(Op::Object) && index->isConstant() && index->bits() >= 0 &&
                            index->bits() < scope.view.constants.lengthOf(array);
  const Folded folded =
      isKnownPlace ? tryElement(scope, type, unrefined(array), static_cast<int32_t>(index->bits())) : Folded();
  if (folded.value) return folded.value;
  Node* element = scope.builder.access(Op::LoadElement, type, {array, index});
  if (type == BasicType::Reference && array->stamp.type) element->stamp = stampOfDeclared(array->stamp.type->component);
  return folded.isUnset && betOnZero(scope, element) ? scope.graph.zero(element->result) : element;
}

} // namespace hunch::optimizer
