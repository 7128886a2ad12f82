#include "optimizer/lower/Lowering.h"

namespace hunch::optimizer {

using namespace ir;

Lowering::Lowering(Compilation& compilation, Graph& lowered)
    : flags(compilation.flags), view(compilation.view), source(compilation.graph),
      emitter(view.target, view.links, lowered), values_(source.nodeCount()) {
  if (compilation.sweep) sweep.emplace(*compilation.sweep, source, emitter);
}

Node* Lowering::valueOf(const Node* node) {
  if (!node->is(Op::Object)) return inState(node);
  const Symbol root = Symbol::of(node->as<ConstantObject>().root);
  Node* object = emitter.valueOf(codegen::Memory{{root}, Storage::Reference, {Region::Kind::Constant}});
  object->stamp.isNonNull = true;
  return object;
}

llvm::SmallVector<Node*> Lowering::inputs(const Node& node) {
  llvm::SmallVector<Node*> values;
  for (const Node* each : node.inputs) values.push_back(valueOf(each));
  return values;
}

Node* Lowering::inState(const Node* node) {
  if (!node) return nullptr;
  Node*& known = values_[node->id];
  if (known || !node->isFloating()) return known;
  if (node->isConstant()) return known = emitter.graph.constant(node->result, node->bits());
  if (node->is(Op::Symbol)) return known = emitter.symbol(node->as<Symbol>());
  if (node->is(Op::Virtual)) view.links.use(&node->type());
  known = emitter.graph.clone(*node);
  for (Node*& part : known->inputs) part = inState(part);
  known->state = inState(node->state);
  return known;
}

void Lowering::copyState(const Node& node, Node& call) {
  call.state = inState(node.state);
  call.speculation = node.speculation;
  call.onException = node.onException;
}

Storage storageOf(Type type) {
  switch (type) {
  case Type::Bool:
  case Type::Int: return Storage::I32;
  case Type::Float: return Storage::F32;
  case Type::Double: return Storage::F64;
  case Type::Ref: return Storage::Reference;
  case Type::Compressed: return Storage::Compressed;
  case Type::Long:
  case Type::Void:
  case Type::State: break;
  }
  return Storage::I64;
}

} // namespace hunch::optimizer
