// The analysis walks the blocks in order and carries the contents of each virtual object along the paths:
//
//     %1 = new Point                                   %1 is virtual: {x: 0}
//     store_field Point.x %1, %a                       {x: %a}
//     guard %c state(frame %1)             =>          guard %c state(snapshot(contents %1, %a), frame %1)
//     %2 = load_field Point.x %1                       %2 is %a
//
// A walk is optimistic twice over: that no object escapes, and that no field changes around a loop. It only plans its
// edits. When it learns better, the walk is repeated with that knowledge, and the plan of the first walk that learns
// nothing is carried out. `escape` is the one place that gives an object up, and it sees the contents at that point.
#include "optimizer/ReplaceScalars.h"

#include "optimizer/Compilation.h"
#include "optimizer/RemoveDeadCode.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include <map>
#include <memory>
#include <set>

namespace hunch::optimizer {

namespace {

using namespace ir;

constexpr unsigned kMaxWalks = 40;

struct Contents {
  llvm::SmallVector<Node*> values;
  int64_t locks = 0;
  Node* description = nullptr; ///< The Contents node, once a state has needed one.
};

struct ById {
  bool operator()(const Node* a, const Node* b) const { return a->id < b->id; }
};

/// The virtual objects at one point. Paths share an object's contents until one of them writes.
using VirtualHeap = std::map<Node*, std::shared_ptr<Contents>, ById>;

/// What earlier walks have found out.
struct Knowledge {
  llvm::DenseSet<Node*> escaping;
  std::set<std::tuple<Block*, Node*, size_t>> changingInLoop;

  size_t size() const { return escaping.size() + changingInLoop.size(); }
};

class Walk {
public:
  Walk(Compilation& compilation, Knowledge& knowledge)
      : compilation_(compilation), graph_(compilation.graph), knowledge_(knowledge), atEnd_(graph_.blocks.size()) {
    for (Block* block : graph_.blocks) {
      heap_ = join(*block);
      for (Node* node : block->nodes)
        if (!absorb(*node)) keep(*node);
      atEnd_[block->id] = std::move(heap_);
    }
    for (const auto& [block, atStart] : merges_) completeMerge(*block, atStart);
  }

  void carryOut() {
    for (Node* object : virtuals_) {
      const Node* frame = object->state;
      compilation_.replacedAllocations.push_back({{frame->method, static_cast<uint32_t>(frame->number)}, object->type});
      removed_.insert(object);
      object->number = object->is(Op::NewArray) ? valueOf(object->inputs[0])->number : 0;
      object->op = Op::Virtual;
      object->inputs.clear();
      object->state = nullptr;
    }
    for (const auto& [node, value] : values_) node->replacement = value;
    for (const auto& [node, snapshot] : snapshots_) node->state = snapshot;
    for (Node* phi : phis_) phi->block->phis.push_back(phi);
    for (Block* block : graph_.blocks) std::erase_if(block->nodes, [&](Node* node) { return removed_.contains(node); });
    graph_.applyReplacements();
  }

private:
  Node* valueOf(Node* node) const {
    Node* value = values_.lookup(node);
    return value ? value : node;
  }

  /// The virtual object that `node` refers to, or null.
  Node* virtualOf(Node* node) const {
    node = valueOf(node);
    return node && virtuals_.contains(node) ? node : nullptr;
  }

  void escape(Node* value, const VirtualHeap& heap) {
    Node* object = virtualOf(value);
    if (!object || !knowledge_.escaping.insert(object).second) return;
    if (const auto contents = heap.find(object); contents != heap.end())
      for (Node* held : contents->second->values) escape(held, heap);
  }

  Contents& edit(Node* object) {
    std::shared_ptr<Contents>& contents = heap_.at(object);
    contents = std::make_shared<Contents>(Contents{contents->values, contents->locks});
    return *contents;
  }

  bool replace(Node& node, Node* value) {
    values_[&node] = value;
    return true;
  }

  bool remove(Node& node) { return removed_.insert(&node).second; }

  bool allocate(Node& node) {
    if (knowledge_.escaping.contains(&node) || node.type->referenceStrength != heap::ReferenceStrength::None)
      return false;
    auto contents = std::make_shared<Contents>();
    if (node.is(Op::New)) {
      for (const runtime::Field* field : instanceFieldsOf(*node.type))
        contents->values.push_back(graph_.zero(typeOf(field->type)));
    } else {
      const Node* length = valueOf(node.inputs[0]);
      if (!length->isConstant() || length->number < 0 ||
          length->number > compilation_.flags.EliminateAllocationArraySizeLimit)
        return false;
      contents->values.assign(length->number, graph_.zero(typeOf(node.type->component->basicType)));
    }
    virtuals_.insert(&node);
    heap_[&node] = std::move(contents);
    return true;
  }

  /// The place in the object's contents that a load or a store names. An access that can only be reached past a check
  /// that must fail has none.
  std::optional<size_t> indexOf(const Node& access, Node* object) const {
    if (access.is(Op::LoadField) || access.is(Op::StoreField)) {
      const auto fields = instanceFieldsOf(*object->type);
      const auto* found = llvm::find(fields, access.field);
      return found != fields.end() ? std::optional<size_t>(found - fields.begin()) : std::nullopt;
    }
    const Node* index = valueOf(access.inputs[1]);
    const bool fits =
        object->is(Op::NewArray) && typeOf(access.memoryType) == typeOf(object->type->component->basicType);
    if (!fits || !index->isConstant() || static_cast<size_t>(index->number) >= heap_.at(object)->values.size())
      return std::nullopt;
    return index->number;
  }

  /// Does the node's work on the virtual objects, if it can be done there.
  bool absorb(Node& node) {
    if (node.is(Op::New) || node.is(Op::NewArray)) return allocate(node);
    if (node.is(Op::Threw))
      return (removed_.contains(node.inputs[0]) || virtualOf(node.inputs[0])) &&
             replace(node, graph_.boolConstant(false));
    if (node.is(Op::Equal) && (virtualOf(node.inputs[0]) || virtualOf(node.inputs[1])))
      return replace(node, graph_.boolConstant(valueOf(node.inputs[0]) == valueOf(node.inputs[1])));
    Node* object = node.inputs.empty() ? nullptr : virtualOf(node.inputs[0]);
    if (!object) return false;

    switch (node.op) {
    case Op::ClassOf: return replace(node, graph_.address(object->type));
    case Op::InstanceOf: return replace(node, graph_.boolConstant(object->type->isSubtypeOf(*node.type)));
    case Op::Length: return object->is(Op::NewArray) && replace(node, valueOf(object->inputs[0]));
    case Op::Publish: return remove(node);
    case Op::LoadField:
    case Op::LoadElement: {
      const std::optional<size_t> index = indexOf(node, object);
      return index && replace(node, heap_.at(object)->values[*index]);
    }
    case Op::StoreField:
    case Op::StoreElement: {
      const std::optional<size_t> index = indexOf(node, object);
      if (index) edit(object).values[*index] = valueOf(node.inputs.back());
      return index && remove(node);
    }
    case Op::Lock:
    case Op::Unlock:
      if (!compilation_.flags.EliminateLocks || (node.is(Op::Unlock) && heap_.at(object)->locks == 0)) return false;
      edit(object).locks += node.is(Op::Lock) ? 1 : -1;
      return remove(node);
    default: return false;
    }
  }

  /// The node stays: what it is given escapes, and its state must describe the objects that do not.
  void keep(Node& node) {
    for (Node* input : node.inputs) escape(input, heap_);
    if (!node.state || heap_.empty()) return;
    llvm::SmallSetVector<Node*, 8> objects;
    const auto collect = [&](llvm::ArrayRef<Node*> values) {
      for (Node* value : values)
        if (Node* object = virtualOf(value)) objects.insert(object);
    };
    for (const Node* frame = node.state; frame; frame = frame->state) collect(frame->inputs);
    if (objects.empty()) return;

    Node* snapshot = graph_.newNode(Op::Snapshot, Type::State);
    snapshot->state = node.state;
    for (size_t i = 0; i < objects.size(); ++i) {
      Contents& contents = *heap_.at(objects[i]);
      collect(contents.values);
      if (!contents.description) {
        contents.description = graph_.newNode(Op::Contents, Type::State, {objects[i]});
        contents.description->inputs.append(contents.values);
        contents.description->number = contents.locks;
      }
      snapshot->inputs.push_back(contents.description);
    }
    snapshots_.emplace_back(&node, snapshot);
  }

  /// Joins the heaps of the predecessors that come earlier. The phis get their inputs in completeMerge.
  VirtualHeap join(Block& block) {
    llvm::SmallVector<const VirtualHeap*> earlier;
    for (const Block* predecessor : block.predecessors)
      if (predecessor->id < block.id) earlier.push_back(&atEnd_[predecessor->id]);
    if (block.predecessors.size() < 2) return earlier.empty() ? VirtualHeap() : *earlier[0];

    heap_ = *earlier[0];
    // An object that is missing on some path does not dominate this block, so only a phi can refer to it.
    std::erase_if(heap_, [&](const auto& entry) {
      return llvm::any_of(earlier, [&](const VirtualHeap* heap) { return !heap->contains(entry.first); });
    });
    for (const auto& [object, contents] : heap_) {
      for (size_t i = 0; i < contents->values.size(); ++i) {
        const auto differs = [&](const VirtualHeap* heap) {
          return heap->at(object)->values[i] != contents->values[i];
        };
        if (!llvm::any_of(earlier, differs) && !knowledge_.changingInLoop.contains({&block, object, i})) continue;
        Node* phi = graph_.newNode(Op::Phi, contents->values[i]->result);
        phi->block = &block;
        edit(object).values[i] = phi;
      }
    }
    merges_.emplace_back(&block, heap_);
    return std::move(heap_);
  }

  void completeMerge(Block& block, const VirtualHeap& atStart) {
    for (const auto [edge, predecessor] : llvm::enumerate(block.predecessors)) {
      const VirtualHeap& incoming = atEnd_[predecessor->id];
      for (const Node* phi : block.phis) escape(phi->inputs[edge], incoming);
      for (const auto& [object, contents] : atStart) {
        const auto found = incoming.find(object);
        if (found != incoming.end() && found->second->locks != contents->locks) escape(object, incoming);
        for (const auto [i, value] : llvm::enumerate(contents->values)) {
          Node* arriving = found != incoming.end() ? found->second->values[i] : value;
          // A field's own phi is the one that is in no block's list yet, and lacks this edge.
          if (value->is(Op::Phi) && value->block == &block && value->inputs.size() == edge) {
            if (edge == 0) phis_.push_back(value);
            value->inputs.push_back(arriving);
            escape(arriving, incoming);
          } else if (arriving != value) {
            knowledge_.changingInLoop.emplace(&block, object, i);
          }
        }
      }
    }
  }

  Compilation& compilation_;
  Graph& graph_;
  Knowledge& knowledge_;
  VirtualHeap heap_;
  std::vector<VirtualHeap> atEnd_;
  std::vector<std::pair<Block*, VirtualHeap>> merges_;

  // The plan.
  llvm::SetVector<Node*> virtuals_;
  llvm::DenseMap<Node*, Node*> values_;
  llvm::DenseSet<Node*> removed_;
  std::vector<std::pair<Node*, Node*>> snapshots_;
  std::vector<Node*> phis_;
};

} // namespace

void replaceScalars(Compilation& compilation) {
  Knowledge knowledge;
  for (unsigned walks = 0; walks < kMaxWalks; ++walks) {
    const size_t known = knowledge.size();
    Walk walk(compilation, knowledge);
    if (knowledge.size() != known) continue;
    walk.carryOut();
    // The phis for the fields of an object that is no longer used need not be well-formed.
    return removeDeadCode(compilation);
  }
}

} // namespace hunch::optimizer
