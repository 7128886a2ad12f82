#include "optimizer/build/instructions/ObjectInstructions.h"

#include "optimizer/Fold.h"
#include "optimizer/build/Allocator.h"
#include "optimizer/build/Checks.h"
#include "optimizer/build/calls/CallEmitter.h"
#include "optimizer/build/instructions/Loads.h"

#include "optimizer/build/Probes.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/guests/StableValues.h"
#include <fmt/format.h>

namespace hunch::optimizer {

using namespace ir;
using bytecode::Opcode;

namespace {

/// Bets that the object is of the one class that has been seen here, if there is one.
Node* betOnProfiledType(Scope& scope, Node* object) {
  Bets bets(scope);
  const profile::ProfileSnapshot::Types types = scope.profile().typesAt(scope.bci());
  if (!scope.flags.UseTypeProfile || !bets.allows(SpeculationKind::ProfiledType) || types.receivers.size() != 1)
    return object;
  runtime::Class& type = *types.receivers[0].type;
  if (!object->stamp.isNonNull || (object->stamp.type && !type.isSubtypeOf(*object->stamp.type))) return object;
  bets.guard(scope.builder.hasClass(object, type), SpeculationKind::ProfiledType,
             fmt::format("{} all {} times", type.externalName(), types.total));
  return scope.frame.learn(object, {&type, true, true});
}

/// The same, by what the draft has seen. A test for a class is quick as it is, but not one for an interface or an
/// array.
Node* betOnSettledType(Scope& scope, Node* object, const runtime::Class& tested) {
  if (object->stamp.isExact || !object->stamp.isNonNull || tested.depth < runtime::Class::kDisplaySize) return object;
  const auto settled = Probes(scope).findSettledClass(object);
  if (!settled) return object;
  Bets(scope).guard(scope.builder.hasClass(object, *settled->first), SpeculationKind::SettledType, settled->second);
  return scope.frame.learn(object, {settled->first, true, true});
}

void checkStore(Scope& scope, Node* array, Node* value) {
  if (value->isNull()) return;
  // What was just read from an array can go back into it.
  const Node* origin = unrefined(value);
  if (origin->is(Op::LoadElement) && unrefined(origin->inputs[0]) == unrefined(array)) return;
  if (!array->stamp.isExact) array = betOnProfiledType(scope, array);

  Builder& builder = scope.builder;
  const Test isAccepted =
      array->stamp.isExact && array->stamp.type->isArray()
          ? builder.isNullOrInstance(value, *array->stamp.type->component)
          : builder.isNonZero(builder.emit(Op::CallLeaf, Type::Int, {array, value}, Helper{&runtime::kAcceptsElement}));
  Checks checks(scope);
  checks.require(isAccepted, SpeculationKind::StoreAccepted,
                 [&] { checks.raise(runtime::kThrowArrayStore, {builder.classOf(value)}); });
}

/// After a store that may have changed a stable value. `holder` is null for a static.
void announceIfChanged(Scope& scope, Node* holder, Node* before, Node* after) {
  Builder& builder = scope.builder;
  Graph& graph = scope.graph;
  const auto bitsOf = [&](Node* value) {
    if (!isFloatingPoint(value->result)) return value;
    return builder.emit(Op::Bitcast, value->result == Type::Float ? Type::Int : Type::Long, {value});
  };
  Node* wasUnset = builder.isNonZero(bitsOf(before)).condition;
  Node* isSame = builder.compare(Op::Equal, bitsOf(before), bitsOf(after)).condition;
  Block* harmless = builder.branch(!Test{builder.arithmetic(Op::Or, {wasUnset, isSame})}, 1, Builder::kLikely);
  Node* inputs[] = {graph.symbolOf(scope.method), graph.intConstant(static_cast<int32_t>(scope.bci())),
                    holder ? holder : graph.zero(Type::Ref)};
  CallEmitter(scope).emitThrowing(
      graph.newNode(Op::CallRuntime, Type::Void, inputs, Helper{&runtime::kAnnounceRewrite}),
      runtime::ResumeMode::AfterCall);
  merge(builder, {leave(builder, {}), {harmless, {}}});
}

/// The linker gives the field's offset each time, or the address of a static.
void accessUnresolvedField(Scope& scope, bool isStatic, bool isStore, BasicType type) {
  if (Bets(scope).trap(SpeculationKind::Unresolved)) return;
  Builder& builder = scope.builder;
  Node* offset = CallEmitter(scope).callLinker(runtime::kLinkField, Type::Long);
  Node* value = isStore ? builder.narrow(scope.frame.pop(type), type) : nullptr;
  Node* object = isStatic ? scope.graph.zero(Type::Ref) : Checks(scope).requireNonNull(scope.frame.pop());
  // The field may turn out to be volatile.
  const bool mayBeStable = isStore && !scope.method.holder->loader->isBoot();
  Node* before = !isStore || mayBeStable ? builder.access(Op::LoadRaw, type, {object, offset}, true) : nullptr;
  if (!isStore) return scope.frame.push(before);
  builder.access(Op::StoreRaw, type, {object, offset, value}, true);
  if (mayBeStable) announceIfChanged(scope, object, before, value);
}

void testUnresolvedType(Scope& scope, Node* object, bool isCast) {
  // Null passes without resolving the class, and may be all that ever comes here.
  if (Bets bets(scope); bets.allows(SpeculationKind::Unresolved)) {
    bets.guard(scope.builder.isNull(object), SpeculationKind::Unresolved);
    return scope.frame.push(scope.graph.zero(isCast ? Type::Ref : Type::Int));
  }
  Node* isInstance = CallEmitter(scope).callLinker(runtime::kLinkAndTestType, Type::Int, {object});
  scope.frame.push(isCast ? object : isInstance);
}

} // namespace

void parseConstant(Scope& scope) {
  const int32_t index = scope.instruction().operand;
  const BasicType type = bytecode::basicTypeOf(scope.pool().loadableDescriptor(index));
  if (Node* constant = scope.view.constants.poolConstant(scope.method, index, type)) return scope.frame.push(constant);
  if (Bets(scope).trap(SpeculationKind::Unresolved)) return;
  Node* address = CallEmitter(scope).callLinker(runtime::kLinkConstant, Type::Long);
  scope.frame.push(scope.builder.access(Op::LoadRaw, type, {scope.graph.zero(Type::Ref), address}));
}

void parseFieldAccess(Scope& scope) {
  const Opcode opcode = scope.instruction().opcode;
  const int32_t index = scope.instruction().operand;
  const bool isStatic = opcode == Opcode::Getstatic || opcode == Opcode::Putstatic;
  const bool isStore = opcode == Opcode::Putstatic || opcode == Opcode::Putfield;
  const runtime::Field* field = scope.view.links.fieldAt(scope.method, opcode, index);
  if (!field)
    return accessUnresolvedField(scope, isStatic, isStore, bytecode::basicTypeOf(scope.pool().descriptorOf(index)));

  Checks checks(scope);
  if (isStatic && !checks.requireInitialized(*field->holder)) return;
  Node* value = isStore ? scope.builder.narrow(scope.frame.pop(field->type), field->type) : nullptr;
  Node* object = isStatic ? nullptr : checks.requireNonNull(scope.frame.pop());
  if (!isStore) return scope.frame.push(loadField(scope, *field, object));
  Node* before = nullptr;
  if (runtime::mayRewrite(scope.method, *field))
    before = scope.builder.emit(Op::LoadField, value->result, object ? Nodes(object) : Nodes(), NamedField{field});
  Node* operands[] = {object, value};
  Node* store =
      scope.builder.emit(Op::StoreField, Type::Void, Nodes(operands).drop_front(isStatic ? 1 : 0), NamedField{field});
  store->isVolatile = field->flags.isVolatile();
  if (before) announceIfChanged(scope, object, before, value);
}

void parseElementLoad(Scope& scope, BasicType type) {
  Node* index = scope.frame.pop();
  Node* array = Checks(scope).requireInRange(scope.frame.pop(), index);
  // A guest's code must not be followed past its end.
  if (scope.isInGuest && scope.builder.compare(Op::Below, index, scope.builder.lengthOf(array)).isKnown(false))
    return void(scope.builder.end(Op::Unreachable));
  scope.frame.push(loadElement(scope, type, array, index));
}

void parseElementStore(Scope& scope, BasicType type) {
  Builder& builder = scope.builder;
  Node* value = scope.frame.pop(type);
  Node* index = scope.frame.pop();
  Node* array = Checks(scope).requireInRange(scope.frame.pop(), index);
  if (type == BasicType::Reference) checkStore(scope, array, value);
  if (type == BasicType::Byte && !value->isConstant(0) && !value->isConstant(1)) {
    // One instruction serves byte and boolean arrays, and a boolean keeps only the lowest bit.
    const Test isBoolean = builder.hasClass(array, scope.view.target.arrayClassOf(BasicType::Boolean));
    Node* mask = builder.emit(Op::Select, Type::Int,
                              {isBoolean.condition, scope.graph.intConstant(1), scope.graph.intConstant(-1)});
    value = builder.arithmetic(Op::And, {value, mask});
  }
  value = builder.narrow(value, type);
  const bool mayRewrite = codegen::LinkView::mayRewriteElement(scope.method, scope.bci());
  Node* before = mayRewrite ? builder.access(Op::LoadElement, type, {array, index}) : nullptr;
  builder.access(Op::StoreElement, type, {array, index, value});
  if (before) announceIfChanged(scope, array, before, value);
}

void parseNew(Scope& scope) {
  Bets bets(scope);
  runtime::Class* type = scope.view.links.classAt(scope.method, scope.instruction().operand);
  if (!type && bets.trap(SpeculationKind::Unresolved)) return;
  if (type && !scope.view.links.isInitialized(*type) && bets.trap(SpeculationKind::Uninitialized)) return;
  if (type && scope.view.classes.allocatesInline(*type)) return scope.frame.push(Allocator(scope).newInstance(*type));
  Node* object = CallEmitter(scope).callLinker(runtime::kLinkAndNewInstance, Type::Ref);
  object->stamp = {type, type != nullptr, true};
  scope.frame.push(object);
}

void parseNewArray(Scope& scope) {
  runtime::Class* type = scope.view.links.arrayClassAt(scope.method, scope.bci());
  if (!type && Bets(scope).trap(SpeculationKind::Unresolved)) return;
  const bytecode::Instruction& instruction = scope.instruction();
  const size_t dimensions = instruction.opcode == Opcode::Multianewarray ? instruction.operand2 : 1;
  Node* length = scope.frame.pop(dimensions);
  Node* array = nullptr;
  if (type && dimensions == 1) {
    if (scope.flags.BetOnSettledLengths) length = Probes(scope).betOnValue(length, SpeculationKind::SettledLength);
    Checks checks(scope);
    checks.require(!scope.builder.compare(Op::Less, length, scope.graph.intConstant(0)), SpeculationKind::InRange,
                   [&] { checks.raise(runtime::kThrowNegativeSize, {length}); });
    array = Allocator(scope).newArray(*type, length);
  } else {
    array = CallEmitter(scope).callLinker(runtime::kLinkAndNewArray, Type::Ref, scope.frame.popped());
  }
  array->stamp = {type, type != nullptr, true};
  scope.frame.push(array);
}

void parseTypeTest(Scope& scope) {
  Builder& builder = scope.builder;
  AbstractFrame& frame = scope.frame;
  const bool isCast = scope.instruction().opcode == Opcode::Checkcast;
  Node* object = frame.pop();
  if (object->isNull()) return frame.push(isCast ? object : scope.graph.intConstant(0));
  runtime::Class* type = scope.view.links.classAt(scope.method, scope.instruction().operand);
  if (!type) return testUnresolvedType(scope, object, isCast);

  Checks checks(scope);
  const bool isDecided = object->stamp.isExact || (object->stamp.type && object->stamp.type->isSubtypeOf(*type));
  if (!isDecided && scope.flags.UseTypeProfile) {
    const profile::ProfileSnapshot::Types types = scope.profile().typesAt(scope.bci());
    if (types.nulls == 0 && types.total > 0 && Bets(scope).allows(SpeculationKind::NonNull))
      object = checks.requireNonNull(object);
    if (!type->isLeaf()) object = betOnSettledType(scope, betOnProfiledType(scope, object), *type);
  }
  if (!isCast) return frame.push(builder.toInt(builder.isInstance(object, *type)));
  checks.require(builder.isNullOrInstance(object, *type), SpeculationKind::CastSucceeds, [&] {
    checks.raise(runtime::kThrowClassCast, {builder.classOf(object), scope.graph.symbolOf(*type)});
  });
  frame.push(frame.learn(object, {type, type->isLeaf()}));
}

} // namespace hunch::optimizer
