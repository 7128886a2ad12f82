#include "optimizer/lower/LowerAccesses.h"

namespace hunch::optimizer {

using namespace ir;
using codegen::Memory;
using codegen::Variable;

namespace {

struct Accessed {
  Memory memory;
  bool isInHeap;

  /// Such a reference may be compressed, and needs the barrier. Any other is a root.
  bool isHeapReference() const { return isInHeap && memory.storage == Storage::Reference; }
};

Memory elementAt(Lowering& lowering, const Node& node, size_t arrayInput) {
  GraphEmitter& emitter = lowering.emitter;
  const Variable array = lowering.variable(node, arrayInput);
  Node* index = lowering.input(node, arrayInput + 1);
  // An index is not negative, so either extension is right, and the one with zeros is free. But LLVM gives a loop's
  // counter 64 bits only if it is extended by its sign, which is all that `neverWraps` speaks of.
  if (node.inputs[arrayInput + 1]->neverWraps) index = emitter.emit(Op::Convert, Type::Long, {index});
  return codegen::elementOf(emitter.target, array, emitter.variableOf(index), node.valueType());
}

Accessed plainPlaceOf(Lowering& lowering, const Node& node) {
  if (node.is(Op::LoadField) || node.is(Op::StoreField)) {
    const runtime::Field& field = node.field();
    if (field.isStatic()) return {codegen::staticOf(field), false};
    return {codegen::fieldOf(lowering.variable(node, 0), field), true};
  }
  if (node.is(Op::LoadElement) || node.is(Op::StoreElement)) return {elementAt(lowering, node, 0), true};
  const Storage storage = codegen::storageOf(node.valueType());
  const Variable offset = lowering.variable(node, 1);
  if (node.inputs[0]->isNull()) return {{{offset}, storage}, false};
  const Region region = isRawAccessToBytes(node) ? Region::elementsOf(BasicType::Byte) : Region();
  return {{{.base = lowering.variable(node, 0), .index = offset}, storage, region}, true};
}

Accessed placeOf(Lowering& lowering, const Node& node) {
  Accessed accessed = plainPlaceOf(lowering, node);
  if (node.isVolatile) accessed.memory.ordering = Ordering::Sequential;
  return accessed;
}

} // namespace

Node* lowerLoad(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const Accessed accessed = placeOf(lowering, node);
  if (!accessed.isHeapReference()) return emitter.valueOf(accessed.memory);
  const Variable result = emitter.temporary(Variable::Kind::Reference);
  codegen::loadReference(emitter, result, accessed.memory);
  return emitter.valueOf(result);
}

void lowerStore(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const Accessed accessed = placeOf(lowering, node);
  const Variable value = lowering.variable(node, node.inputs.size() - 1);
  if (!accessed.isHeapReference()) return emitter.store(accessed.memory, value);
  if (node.inputs.back()->isNull()) return codegen::storeNull(emitter, accessed.memory);
  const bool isYoung = lowering.youngObjects.contains(node.inputs[0]);
  codegen::storeReference(emitter, accessed.memory, value,
                          isYoung ? codegen::Barrier::Omitted : codegen::Barrier::Needed);
}

Node* lowerExchange(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const Accessed accessed = placeOf(lowering, node);
  const Variable expected = lowering.variable(node, 2);
  const Variable desired = lowering.variable(node, 3);
  if (accessed.isHeapReference())
    return emitter.valueOf(codegen::exchangeReference(emitter, accessed.memory, expected, desired));
  emitter.exchange(accessed.memory, expected, desired, std::nullopt);
  return emitter.valueOf(expected);
}

void lowerCopy(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const BasicType type = node.valueType();
  Node* from = emitter.addressOf(elementAt(lowering, node, 0).address);
  Node* to = emitter.addressOf(elementAt(lowering, node, 2).address);
  Node* count = emitter.emit(Op::ZeroExtend, Type::Long, {lowering.input(node, 4)});
  Node* bytes = emitter.emit(Op::Mul, Type::Long, {count, emitter.longConstant(emitter.target.bytesOf(type))});
  emitter.callLeaf(type == BasicType::Reference ? runtime::kMoveReferences : runtime::kMoveBytes, Type::Void,
                   {to, from, bytes}, Region::elementsOf(type));
}

} // namespace hunch::optimizer
