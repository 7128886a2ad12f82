#include "optimizer/intrinsics/RawAccess.h"

#include "optimizer/build/Checks.h"
#include "optimizer/build/Exceptions.h"

namespace hunch::optimizer {

using namespace ir;
using codegen::Intrinsic;

namespace {

/// The field that a raw access is to, if its base and offset tell.
const runtime::Field* fieldAt(const ClassView& classes, const Node* base, const Node* offset, BasicType type) {
  if (!base->stamp.type || !base->stamp.isNonNull || !offset->isConstant() || type == BasicType::Boolean)
    return nullptr;
  for (const runtime::Field* field : instanceFieldsOf(*base->stamp.type))
    if (field->offset == offset->bits() && field->type == type && classes.isFreelyWritten(*field)) return field;
  return nullptr;
}

Node* accessField(const IntrinsicCall& call, const runtime::Field& field) {
  Builder& builder = call.scope.builder;
  Node* base = call.arguments[1];
  Node* access = call.intrinsic.kind == Intrinsic::Kind::Store
                     ? builder.emit(Op::StoreField, Type::Void, {base, builder.narrow(call.arguments[3], field.type)},
                                    NamedField{&field})
                     : builder.emit(Op::LoadField, typeOf(field.type), {base}, NamedField{&field});
  access->isVolatile = call.intrinsic.isVolatile;
  return access;
}

/// With `mustHappen`, a load is made even if its value is not used.
Node* accessMemory(const IntrinsicCall& call, Node* base, BasicType type, bool mustHappen) {
  Builder& builder = call.scope.builder;
  const Intrinsic& intrinsic = call.intrinsic;
  llvm::SmallVector<Node*, 4> operands(call.arguments.drop_front());
  operands[0] = base;
  const bool givesBoolean = call.target.resultType == BasicType::Boolean;
  if (intrinsic.kind == Intrinsic::Kind::Store)
    return builder.access(Op::StoreRaw, type, operands, intrinsic.isVolatile);
  if (intrinsic.kind == Intrinsic::Kind::Load) {
    Node* value = builder.access(Op::LoadRaw, type, operands, intrinsic.isVolatile || mustHappen);
    return givesBoolean ? builder.toInt(builder.isNonZero(value)) : value;
  }
  Node* found = builder.access(Op::ExchangeRaw, type, operands, true);
  return givesBoolean ? builder.toInt(builder.compare(Op::Equal, found, operands[2])) : found;
}

/// Throws InternalError if the access just made has faulted.
void checkAccess(Scope& scope) {
  Builder& builder = scope.builder;
  builder.emit(Op::Fence, Type::Void);
  Node* hasFaulted =
      builder.emit(Op::LoadThread, Type::Int, {}, ThreadOffset{offsetof(runtime::ThreadRegisters, hasFaultedAccess)});
  Block* succeeded = builder.branch(builder.isNonZero(hasFaulted), 1, Builder::kLikely);
  Checks(scope).raise(runtime::kThrowAccessFault);
  builder.block = succeeded;
}

/// Whether the access is to base + offset. Two kinds are left to the native method. One is to a static field, whose
/// offset is its address and whose base is its class. The other is to a reference with no base, which is no slot of the
/// heap.
Test isPlainAccess(Builder& builder, Node* base, Node* offset, BasicType type) {
  Graph& graph = builder.graph;
  const auto isNear = [&] {
    if (base->stamp.type && base->stamp.type->isArray()) return graph.boolConstant(true);
    if (offset->is(Op::Symbol)) return graph.boolConstant(false);
    return builder.compare(Op::Below, offset, graph.constant(Type::Long, Intrinsic::kLowestStaticOffset)).condition;
  };
  Node* isNull = builder.isNull(base).condition;
  if (type != BasicType::Reference) return {builder.arithmetic(Op::Or, {isNear(), isNull})};
  return {builder.arithmetic(Op::And, {isNear(), builder.arithmetic(Op::Xor, {isNull, graph.boolConstant(true)})})};
}

} // namespace

Node* expandRawAccess(const IntrinsicCall& call) {
  Scope& scope = call.scope;
  const Intrinsic::Kind kind = call.intrinsic.kind;
  Node* offset = call.arguments[2];
  // A symbol is the address of a static field, whose base only keeps its class alive.
  Node* base = offset->is(Op::Symbol) ? scope.graph.zero(Type::Ref) : call.arguments[1];
  // What is declared as an array is hardly meant to stand for no object.
  if (Bets bets(scope); base->stamp.type && base->stamp.type->isArray() && bets.allows(SpeculationKind::NonNull)) {
    bets.guard(!scope.builder.isNull(base), SpeculationKind::NonNull);
    base = scope.builder.refine(base, {.isNonNull = true});
  }
  const BasicType type = kind == Intrinsic::Kind::Load ? call.target.resultType : call.target.argumentTypes[3];
  if (call.intrinsic.releases) scope.builder.emit(Op::Fence, Type::Void);
  if (const runtime::Field* field =
          kind != Intrinsic::Kind::Exchange ? fieldAt(scope.view.classes, base, offset, type) : nullptr)
    return accessField(call, *field);

  // Only an access with no object can be to a mapped file. The error is thrown at once where a handler waits for it,
  // and otherwise at the next poll or return, which leaves loops free of tests.
  const bool mayFault = !base->stamp.isNonNull && type != BasicType::Reference;
  const bool isChecked = mayFault && Exceptions(scope).catchAccessFaults();
  scope.graph.mayHaveFaulted |= mayFault && !isChecked;
  return call.expandOrCall(isPlainAccess(scope.builder, base, offset, type), [&] {
    Node* result = accessMemory(call, base, type, isChecked);
    if (isChecked) checkAccess(scope);
    return result;
  });
}

} // namespace hunch::optimizer
