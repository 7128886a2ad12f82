#include "optimizer/lower/LowerObjects.h"

#include "optimizer/lower/LowerCalls.h"

namespace hunch::optimizer {

using namespace ir;
using codegen::Comparison;
using codegen::Label;
using codegen::Odds;
using codegen::Variable;

namespace {

/// Runs `common`, which may jump to its label to have `otherwise` run instead.
void attempt(GraphEmitter& emitter, llvm::function_ref<void(Label)> common, llvm::function_ref<void()> otherwise) {
  const Label declined = emitter.newLabel();
  const Label done = emitter.newLabel();
  common(declined);
  emitter.jump(done);
  emitter.bind(declined);
  otherwise();
  emitter.bind(done);
}

/// A large object is made in the old generation.
bool startsYoung(const Node& allocation) {
  const runtime::Class& type = allocation.type();
  if (!type.isArray()) return type.instanceSize < heap::kLargeObjectBytes;
  const Node* length = allocation.inputs[0];
  return length->isConstant() && length->bits() >= 0 &&
         heap::arraySize(type.elementSize, static_cast<int32_t>(length->bits())) < heap::kLargeObjectBytes;
}

Node* allocateInRuntime(Lowering& lowering, const Node& node, Node* length) {
  Node* type = lowering.emitter.symbol(Symbol::of(node.type()));
  if (!node.state)
    return callRuntime(lowering, node, runtime::kNewYoung, Type::Ref,
                       {type, length ? length : lowering.emitter.graph.intConstant(0)});
  return length ? callRuntime(lowering, node, runtime::kNewArray, Type::Ref, {type, length})
                : callRuntime(lowering, node, runtime::kNewInstance, Type::Ref, {type});
}

} // namespace

Node* lowerAllocation(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const runtime::Class& type = node.type();
  Node* length = type.isArray() ? lowering.input(node, 0) : nullptr;
  const Variable object = emitter.temporary(Variable::Kind::Reference);
  attempt(
      emitter,
      [&](Label full) {
        length ? codegen::allocateArray(emitter, object, type, emitter.variableOf(length), full)
               : codegen::allocateInstance(emitter, object, type, full);
      },
      [&] { emitter.assign(object, allocateInRuntime(lowering, node, length)); });
  if (startsYoung(node)) lowering.youngObjects.insert(&node);
  return emitter.valueOf(object);
}

Node* lowerBox(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const ConstantView::BoxRange range = lowering.view.constants.boxRangeOf(node.type());
  Node* number = lowering.input(node, 0);
  Node* wide = number->result == Type::Long ? number : emitter.emit(Op::Convert, Type::Long, {number});
  const Variable index =
      emitter.variableOf(emitter.emit(Op::Sub, Type::Long, {wide, emitter.longConstant(range.lowest)}));
  const Variable box = emitter.temporary(Variable::Kind::Reference);
  const auto allocate = [&](Label isShared) {
    emitter.jumpIf({index, Comparison::Below, range.count, Odds::Even}, isShared);
    emitter.assign(box, lowerAllocation(lowering, node));
    emitter.store(codegen::fieldOf(box, *instanceFieldsOf(node.type())[0]), emitter.variableOf(number));
    emitter.publish(box);
  };
  attempt(emitter, allocate, [&] {
    codegen::Memory shared =
        codegen::elementOf(emitter.target, lowering.variable(node, 1), index, BasicType::Reference);
    shared.region = {Region::Kind::SharedBoxes};
    codegen::loadReference(emitter, box, shared);
  });
  return emitter.valueOf(box);
}

void lowerLocking(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const bool locks = node.is(Op::Lock);
  Node* object = lowering.input(node, 0);
  attempt(
      emitter,
      [&](Label declined) { (locks ? codegen::lock : codegen::unlock)(emitter, emitter.variableOf(object), declined); },
      [&] {
        Node* isDone =
            emitter.callLeaf(locks ? runtime::kTryEnterMonitor : runtime::kTryExitMonitor, Type::Int, {object});
        emitter.when({emitter.variableOf(isDone), Comparison::Equal, 0, Odds::Rare}, [&] {
          if (locks) return awaitMonitor(lowering, node, object);
          callRuntime(lowering, node, runtime::kExitMonitor, Type::Void, {object});
        });
      });
}

Node* lowerInstanceOf(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const Variable object = lowering.variable(node, 0);
  const Variable result = emitter.variableOf(emitter.graph.boolConstant(false));
  const Label done = emitter.newLabel();
  if (!node.inputs[0]->stamp.isNonNull) emitter.jumpIf({object, Comparison::Equal, 0, Odds::Unusual}, done);
  Node* found = emitter.valueOf(codegen::findSupertype(emitter, codegen::classOf(object), node.type()));
  emitter.assign(result, emitter.emit(Op::Equal, Type::Bool, {found, emitter.symbol(Symbol::of(node.type()))}));
  emitter.bind(done);
  return emitter.valueOf(result);
}

Node* lowerElementCheck(Lowering& lowering, const Node& node) {
  GraphEmitter& emitter = lowering.emitter;
  const Variable array = lowering.variable(node, 0);
  const Variable value = lowering.variable(node, 1);
  const Variable isAccepted = emitter.variableOf(emitter.graph.intConstant(1));
  const auto check = [&](Label refused) {
    emitter.when({value, Comparison::NotEqual, 0, Odds::Even},
                 [&] { codegen::checkElement(emitter, array, value, refused); });
  };
  attempt(emitter, check, [&] { emitter.move(isAccepted, 0); });
  return emitter.valueOf(isAccepted);
}

} // namespace hunch::optimizer
