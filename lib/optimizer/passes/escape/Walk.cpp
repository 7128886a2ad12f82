// The walk takes the blocks in order, and carries the contents of each object along the paths:
//
//     %1 = new_young Point                             %1 is virtual: {x: 0}
//     store_field Point.x %1, %a                       {x: %a}
//     guard %c state(frame %1)             =>          guard %c state(snapshot(contents %1, %a), frame %1)
//     %2 = load_field Point.x %1                       %2 is %a
//     invoke keep %1                                   %3 = new_young Point; store_field Point.x %3, %a; invoke keep %3

#include "optimizer/passes/escape/Walk.h"

#include "optimizer/Compilation.h"
#include "optimizer/Fold.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

/// An object that escapes in more places than this is allocated once, ahead of them all.
constexpr unsigned kMostRealizations = 4;
/// What one read of an array may cost for each time that the array is made, if its index is not a constant.
constexpr double kMostSelections = 16;

bool holdsElementsOf(const Node& access, const Node* object) {
  return object->type().isArray() && typeOf(access.valueType()) == typeOf(object->type().component->basicType);
}

bool isBox(const Node* object) { return object->as<VirtualObject>().isBox; }

} // namespace

Walk::Walk(Compilation& compilation, const Dominators& dominators, const Liveness& liveness,
           llvm::ArrayRef<double> frequencies, Knowledge& knowledge)
    : compilation_(compilation), graph_(compilation.graph), dominators_(dominators), liveness_(liveness),
      frequencies_(frequencies), knowledge_(knowledge), paths_(graph_.blocks.size()) {
  for (Block* block : graph_.blocks) {
    Path& path = paths_[block->id];
    if (block->predecessors.size() == 1) path.heap = paths_[block->predecessors[0]->id].heap;
    if (block->predecessors.size() > 1) join(*block);
    for (Node* node : block->nodes)
      if (!absorb(*node, path)) keep(*node, path);
    if (block->successors.size() == 1 && block->successors[0]->id <= block->id)
      closeLoop(*block, *block->successors[0]);
  }
}

void Walk::carryOut() {
  for (Block* block : graph_.blocks) {
    for (const Node* node : block->nodes) {
      if (!effectsOf(*node).allocates || !values_.contains(node) || realizations_.contains(node)) continue;
      if (node->origin != 0)
        compilation_.replacedAllocations.push_back({pathOf(graph_.origins, node->origin), &node->type()});
    }
    // A merge adds nodes to a path that has had its terminator.
    Node* terminator = block->terminator();
    block->nodes.clear();
    for (Node* node : paths_[block->id].nodes) block->append(node);
    block->append(terminator);
  }
  for (const auto& [place, value] : edits_) *place = value;
  for (const auto& [node, value] : values_) node->replacement = value;
  for (Node* phi : newPhis_) phi->block->phis.push_back(phi);
  graph_.applyReplacements();
}

Node* Walk::current(Node* value, const Heap& heap) {
  Node* real = value->is(Op::Virtual) ? heap.at(value)->real : nullptr;
  return real ? real : value;
}

Walk::Contents& Walk::edit(Node* object, Heap& heap) {
  auto copy = std::make_shared<Contents>(*heap.at(object));
  heap.at(object) = copy;
  return *copy;
}

Node* Walk::newObject(const Node& like, llvm::ArrayRef<const Node*> origins) {
  VirtualObject shape{&like.type(), 0, like.is(Op::Box)};
  if (like.is(Op::Virtual))
    shape = like.as<VirtualObject>();
  else if (shape.type->isArray())
    shape.length = static_cast<int32_t>(valueOf(like.inputs[0])->bits());
  Node* object = graph_.newNode(Op::Virtual, Type::Ref, {}, shape);
  object->stamp = {shape.type, true, true};
  origins_[object].assign(origins.begin(), origins.end());
  return object;
}

Node* Walk::realize(Node* value, Path& path) {
  if (!isVirtual(value, path.heap)) return current(value, path.heap);
  const Node& origin = *originOf(value);
  // An allocation with a state cannot move, since the state would no longer be true.
  if (origin.state || !compilation_.flags.PartialEscapeAnalysis) giveUp(value);
  for (const Node* each : origins_.at(value))
    if (++realizations_[each] > kMostRealizations) giveUp(value);

  const auto append = [&](Op op, Type result, llvm::ArrayRef<Node*> inputs, Payload payload = {}) {
    path.nodes.push_back(graph_.newNode(op, result, inputs, payload));
  };
  const Contents contents = *path.heap.at(value);
  Node* real = edit(value, path.heap).real = path.nodes.emplace_back(graph_.clone(origin));
  if (isBox(value)) {
    real->inputs[0] = contents.values[0];
    return real;
  }
  const runtime::Class& type = value->type();
  const auto fields = instanceFieldsOf(type);
  for (const auto [index, held] : llvm::enumerate(contents.values)) {
    if (held->isConstant(0)) continue;
    Node* stored = realize(held, path);
    if (type.isArray()) {
      // One instruction serves byte and boolean arrays.
      const BasicType element = type.component->basicType;
      append(Op::StoreElement, Type::Void, {real, graph_.intConstant(static_cast<int32_t>(index)), stored},
             ValueType{element == BasicType::Boolean ? BasicType::Byte : element});
    } else {
      append(Op::StoreField, Type::Void, {real, stored}, NamedField{fields[index]});
    }
  }
  for (uint32_t lock = 0; lock < contents.locks; ++lock)
    append(Op::CallLeaf, Type::Int, {real}, Helper{&runtime::kTryEnterMonitor});
  const auto isOrdered = [](const runtime::Field* field) {
    return field->flags.isFinal() || field->flags.isVolatile();
  };
  if (llvm::any_of(fields, isOrdered)) append(Op::Publish, Type::Void, {real});
  return real;
}

bool Walk::replace(Node& node, Node* value) {
  values_[&node] = value;
  return true;
}

bool Walk::track(Node& allocation, Heap& heap) {
  const runtime::Class& type = allocation.type();
  if (knowledge_.escaping.contains(&allocation) || type.referenceStrength != heap::ReferenceStrength::None)
    return false;
  auto contents = std::make_shared<Contents>();
  if (allocation.is(Op::Box)) {
    contents->values = {valueOf(allocation.inputs[0])};
  } else if (type.isArray()) {
    const Node* length = valueOf(allocation.inputs[0]);
    if (!length->isConstant() || length->bits() < 0 || length->bits() > compilation_.longestVirtualArray())
      return false;
    contents->values.assign(length->bits(), graph_.zero(typeOf(type.component->basicType)));
  } else {
    for (const runtime::Field* field : instanceFieldsOf(type))
      contents->values.push_back(graph_.zero(typeOf(field->type)));
  }
  Node* object = newObject(allocation, {&allocation});
  heap[object] = std::move(contents);
  return replace(allocation, object);
}

/// The place in the object's contents that a load or a store names. An access that can only be reached past a check
/// that must fail has none.
std::optional<size_t> Walk::indexOf(const Node& access, const Node* object) const {
  if (access.is(Op::LoadField) || access.is(Op::StoreField)) {
    const auto fields = instanceFieldsOf(object->type());
    const auto* found = llvm::find(fields, &access.field());
    return found != fields.end() ? std::optional<size_t>(found - fields.begin()) : std::nullopt;
  }
  const Node* index = valueOf(access.inputs[1]);
  if (!holdsElementsOf(access, object) || !index->isConstant() || index->bits() < 0 ||
      index->bits() >= object->as<VirtualObject>().length)
    return std::nullopt;
  return index->bits();
}

/// Reads a small table of numbers by comparing the index with each place, where that costs less than allocating it.
bool Walk::selectElement(Node& load, Node* array, Path& path) {
  const llvm::ArrayRef<Node*> elements = path.heap.at(array)->values;
  if (!holdsElementsOf(load, array) || load.result == Type::Ref || elements.empty()) return false;
  const double selections = frequencies_[load.block->id] * static_cast<double>(elements.size() - 1);
  if (selections > kMostSelections * frequencies_[originOf(array)->block->id]) return false;
  Node* index = valueOf(load.inputs[1]);
  Node* chosen = elements[0];
  for (int32_t place = 1; std::cmp_less(place, elements.size()); ++place) {
    Node* isHere = path.nodes.emplace_back(graph_.newNode(Op::Equal, Type::Bool, {index, graph_.intConstant(place)}));
    chosen = path.nodes.emplace_back(graph_.newNode(Op::Select, load.result, {isHere, elements[place], chosen}));
  }
  return replace(load, chosen);
}

bool Walk::absorbComparison(Node& node, const Heap& heap) {
  Node* left = current(valueOf(node.inputs[0]), heap);
  Node* right = current(valueOf(node.inputs[1]), heap);
  if (!left->is(Op::Virtual)) std::swap(left, right);
  if (!left->is(Op::Virtual)) return false;
  // A box may turn out to be a shared one, which anything else may be too.
  const bool mayBeShared =
      isBox(left) && !right->isNull() && left != right && (!right->is(Op::Virtual) || isBox(right));
  return !mayBeShared && replace(node, graph_.boolConstant(left == right));
}

/// An index may itself come out of a virtual object, as a stack pointer does that is a field of the frame.
bool Walk::absorbArithmetic(Node& node) {
  const auto isKnown = [&](Node* input) { return valueOf(input)->isConstant(); };
  if (!compilation_.isForGuest || !effectsOf(node).isPure || !llvm::all_of(node.inputs, isKnown)) return false;
  Node known = node;
  for (Node*& input : known.inputs) input = valueOf(input);
  Node* value = fold(graph_, known);
  return value && replace(node, value);
}

/// Does the node's work on the virtual objects, if it can be done there.
bool Walk::absorb(Node& node, Path& path) {
  Heap& heap = path.heap;
  if (effectsOf(node).allocates) return track(node, heap);
  if (node.is(Op::Threw))
    return (removed_.contains(node.inputs[0]) || values_.contains(node.inputs[0])) &&
           replace(node, graph_.boolConstant(false));
  if (absorbArithmetic(node)) return true;
  if (node.is(Op::Equal)) return absorbComparison(node, heap);
  Node* object = node.inputs.empty() ? nullptr : valueOf(node.inputs[0]);
  if (!object || !isVirtual(object, heap)) return false;
  const auto remove = [&] { return removed_.insert(&node).second; };
  switch (node.op) {
  case Op::ClassOf: return replace(node, graph_.symbolOf(object->type()));
  case Op::InstanceOf: return replace(node, graph_.boolConstant(object->type().isSubtypeOf(node.type())));
  case Op::Length:
    return object->type().isArray() && replace(node, graph_.intConstant(object->as<VirtualObject>().length));
  case Op::Publish: return remove();
  case Op::LoadField:
  case Op::LoadElement: {
    const std::optional<size_t> index = indexOf(node, object);
    if (index) return replace(node, heap.at(object)->values[*index]);
    return node.is(Op::LoadElement) && selectElement(node, object, path);
  }
  case Op::StoreField:
  case Op::StoreElement: {
    const std::optional<size_t> index = isBox(object) ? std::nullopt : indexOf(node, object);
    if (index) edit(object, heap).values[*index] = valueOf(node.inputs.back());
    return index && remove();
  }
  case Op::Lock:
  case Op::Unlock:
    if (!compilation_.flags.EliminateLocks || isBox(object) || (node.is(Op::Unlock) && heap.at(object)->locks == 0))
      return false;
    node.is(Op::Lock) ? ++edit(object, heap).locks : --edit(object, heap).locks;
    return remove();
  default: return false;
  }
}

/// The node stays: what it is given must be real, and its state must describe the objects that are not.
void Walk::keep(Node& node, Path& path) {
  for (Node*& input : node.inputs)
    if (Node* value = valueOf(input); value->is(Op::Virtual)) edits_.emplace_back(&input, realize(value, path));
  if (node.state && !path.heap.empty()) edits_.emplace_back(&node.state, describe(node.state, path.heap));
  if (!node.endsBlock()) path.nodes.push_back(&node);
}

Node* Walk::reuse(const Node* key, const Node& wanted) {
  Node*& last = lastStates_[key];
  if (!last || last->inputs != wanted.inputs || last->state != wanted.state || last->payload != wanted.payload)
    last = graph_.clone(wanted);
  return last;
}

Node* Walk::describeFrame(Node* frame, const Heap& heap, llvm::SmallSetVector<Node*, 8>& objects) {
  Node* caller = frame->state ? describeFrame(frame->state, heap, objects) : nullptr;
  // Values are replaced everywhere at the end, but an object is a different node on each path that has allocated it.
  bool differs = caller != frame->state;
  for (Node* slot : frame->inputs) {
    Node* value = slot && slot->result == Type::Ref ? valueOf(slot) : nullptr;
    if (!value || !value->is(Op::Virtual)) continue;
    if (isVirtual(value, heap))
      objects.insert(value);
    else
      differs = true;
  }
  if (!differs) return frame;
  Node changed = *frame;
  changed.state = caller;
  for (Node*& slot : changed.inputs)
    if (slot) slot = current(valueOf(slot), heap);
  return reuse(frame, changed);
}

Node* Walk::describe(Node* state, const Heap& heap) {
  llvm::SmallSetVector<Node*, 8> objects;
  Node* frame = describeFrame(state, heap, objects);
  if (objects.empty()) return frame;
  Node* snapshot = graph_.newNode(Op::Snapshot, Type::State);
  snapshot->state = frame;
  for (size_t i = 0; i < objects.size(); ++i) {
    Node* object = objects[i];
    Node description{
        .op = Op::Contents, .result = Type::State, .inputs = {object}, .payload = HeldLocks{heap.at(object)->locks}};
    for (Node* held : heap.at(object)->values) {
      description.inputs.push_back(current(held, heap));
      if (isVirtual(held, heap)) objects.insert(held);
    }
    snapshot->inputs.push_back(reuse(object, description));
  }
  return snapshot;
}

} // namespace hunch::optimizer
