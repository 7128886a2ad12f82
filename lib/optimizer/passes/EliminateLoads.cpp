#include "optimizer/passes/EliminateLoads.h"

#include "optimizer/Compilation.h"
#include "optimizer/passes/Loops.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

/// Keeps the pass linear. The oldest are forgotten first.
constexpr size_t kMostFacts = 48;
/// Each takes a register throughout its loop.
constexpr size_t kMostCarried = 6;

bool isField(const Node& access) { return access.is(Op::LoadField) || access.is(Op::StoreField); }

Node* holderOf(const Node& access) { return isField(access) && access.field().isStatic() ? nullptr : access.inputs[0]; }

bool isSameKind(const Node& a, const Node& b) { return a.payload == b.payload; }

bool isSamePlace(const Node& a, const Node& b) {
  return isSameKind(a, b) && holderOf(a) == holderOf(b) && (isField(a) || a.inputs[1] == b.inputs[1]);
}

bool areDistinct(const Node* a, const Node* b) {
  const auto isFresh = [](const Node* object) { return effectsOf(*object).allocates && !object->is(Op::Box); };
  const auto isKnown = [&](const Node* object) { return isFresh(object) || object->is(Op::Object); };
  if (a == b) return false;
  return (isKnown(a) && isKnown(b)) || (isFresh(a) && b->is(Op::Parameter)) || (isFresh(b) && a->is(Op::Parameter));
}

bool mayOverlap(const Node& a, const Node& b) {
  if (!isSameKind(a, b) || areDistinct(holderOf(a), holderOf(b))) return false;
  return isField(a) || a.inputs[1] == b.inputs[1] || !a.inputs[1]->isConstant() || !b.inputs[1]->isConstant();
}

/// The stores of numbers that run in every iteration, to a place that the loop reads and writes in no other way.
std::vector<const Node*> findCarriedStores(const Loop& loop, const Dominators& dominators) {
  std::vector<const Node*> stores;
  if (!loop.isInnermost || loop.makesCalls) return stores;
  llvm::DenseMap<const runtime::Field*, unsigned> storeCounts;
  llvm::DenseSet<const runtime::Field*> loaded;
  Writes others;
  for (const Block* block : loop.blocks)
    for (const Node* node : block->nodes) {
      const Effects effects = effectsOf(*node);
      if (node->is(Op::LoadField)) loaded.insert(&node->field());
      if (node->is(Op::StoreField) && !effects.writesAnywhere()) {
        ++storeCounts[&node->field()];
        if (node->inputs.back()->result != Type::Ref && loop.alwaysRuns(block, dominators)) stores.push_back(node);
      } else if (effects.writes) {
        others.add(*effects.writes);
      }
    }
  std::erase_if(stores, [&](const Node* store) {
    return storeCounts[&store->field()] != 1 || !loaded.contains(&store->field()) || others.mayChange(*store);
  });
  return stores;
}

/// The place that `access` names holds `value`.
struct Fact {
  const Node* access;
  Node* value;
  /// Something may have changed it since, unless the field is never rewritten.
  bool needsAssumption = false;
};

class LoadElimination {
public:
  explicit LoadElimination(Compilation& compilation)
      : compilation_(compilation), dominators_(compilation.graph), atEnd_(compilation.graph.blocks.size()) {}

  void run() {
    Graph& graph = compilation_.graph;
    const std::vector<Loop> loops = findLoops(graph, dominators_);
    for (const Loop& loop : loops) loopAt_[loop.head] = &loop;
    for (const Block* block : graph.blocks) {
      enter(*block);
      for (Node* node : block->nodes) visit(*node);
      atEnd_[block->id] = std::move(facts_);
    }
    graph.applyReplacements();
  }

private:
  using Facts = std::vector<Fact>;

  void enter(const Block& block) {
    facts_.clear();
    bool isFirst = true;
    bool hasBackEdge = false;
    for (const Block* predecessor : block.predecessors) {
      if (predecessor->id >= block.id)
        hasBackEdge = true;
      else if (std::exchange(isFirst, false))
        facts_ = atEnd_[predecessor->id];
      else
        keepCommon(atEnd_[predecessor->id]);
    }
    if (!hasBackEdge) return;
    const Loop* loop = loopAt_.lookup(&block);
    if (!loop) return facts_.clear();
    const Facts carried = carryAround(*loop);
    doubt([&](const Fact& fact) { return loop->writes.mayChange(*fact.access); });
    for (const Fact& fact : carried) learn(*fact.access, fact.value);
  }

  /// What one iteration stores, the next takes from a phi, and so does not wait for it to go through memory.
  Facts carryAround(const Loop& loop) {
    Facts carried;
    for (const Node* store : findCarriedStores(loop, dominators_)) {
      Node* first = carried.size() < kMostCarried ? valueBefore(loop, *store) : nullptr;
      if (!first) continue;
      llvm::SmallVector<Node*, 2> inputs(loop.head->predecessors.size(), store->inputs.back());
      inputs[loop.entryIndex()] = first;
      carried.push_back({store, compilation_.graph.newPhi(loop.head, first->result, inputs)});
    }
    return carried;
  }

  /// Null if it is unknown. A static can be loaded early, since that cannot fail.
  Node* valueBefore(const Loop& loop, const Node& store) {
    const auto fact = factAbout(store);
    if (fact != facts_.end() && !fact->needsAssumption) return fact->value;
    if (!store.field().isStatic()) return nullptr;
    Node* load = compilation_.graph.newNode(Op::LoadField, store.inputs.back()->result, {}, store.payload);
    loop.entry->insertBeforeTerminator(load);
    return load;
  }

  Facts::iterator factAbout(const Node& access) {
    return llvm::find_if(facts_, [&](const Fact& each) { return isSamePlace(*each.access, access); });
  }

  void keepCommon(const Facts& others) {
    Facts common;
    for (const Fact& fact : facts_)
      for (const Fact& other : others)
        if (fact.value == other.value && isSamePlace(*fact.access, *other.access) &&
            fact.access->op == other.access->op)
          common.push_back({fact.access, fact.value, fact.needsAssumption || other.needsAssumption});
    facts_ = std::move(common);
  }

  bool mayLast(const Fact& fact) const {
    return compilation_.flags.FoldUnchangedFields && fact.access->is(Op::StoreField) &&
           !fact.access->field().isStatic() && fact.value->stamp.isExact &&
           compilation_.view.classes.unchangedAssumption(fact.access->field());
  }

  void doubt(llvm::function_ref<bool(const Fact&)> mayHaveChanged) {
    for (Fact& fact : facts_) fact.needsAssumption |= mayHaveChanged(fact);
    std::erase_if(facts_, [&](const Fact& fact) { return fact.needsAssumption && !mayLast(fact); });
  }

  void visit(Node& node) {
    for (Node*& input : node.inputs) input = resolve(input);
    if (effectsOf(node).writesAnywhere()) {
      doubt([](const Fact&) { return true; });
    } else if (node.is(Op::StoreField) || node.is(Op::StoreElement)) {
      std::erase_if(facts_, [&](const Fact& fact) { return isSamePlace(*fact.access, node); });
      doubt([&](const Fact& fact) { return mayOverlap(*fact.access, node); });
      learn(node, node.inputs.back());
    } else if (node.is(Op::StoreRaw)) {
      doubt([](const Fact& fact) { return fact.access->payload == Payload(ValueType{BasicType::Byte}); });
    } else if (node.is(Op::CopyElements)) {
      doubt([&](const Fact& fact) { return isSameKind(*fact.access, node); });
    } else if (node.is(Op::LoadField) || node.is(Op::LoadElement)) {
      node.replacement = findValue(node);
      if (!node.replacement) learn(node, &node);
    }
  }

  Node* findValue(const Node& load) {
    const Node* holder = holderOf(load);
    if (holder && holder->is(Op::Box) && isField(load) && load.field().holder == &holder->type())
      return holder->inputs[0];
    const auto fact = factAbout(load);
    if (fact == facts_.end()) return nullptr;
    if (!fact->needsAssumption) return fact->value;
    const runtime::Field& field = load.field();
    if (compilation_.assumeThroughout(
            runtime::SpeculationKind::UnchangedField, compilation_.view.classes.unchangedAssumption(field),
            [&] { return field.qualifiedName() + " has not been rewritten"; },
            [&] { return field.qualifiedName() + " may be rewritten"; }))
      return fact->value;
    facts_.erase(fact);
    return nullptr;
  }

  void learn(const Node& access, Node* value) {
    if (facts_.size() == kMostFacts) facts_.erase(facts_.begin());
    facts_.push_back({&access, value});
  }

  Compilation& compilation_;
  const Dominators dominators_;
  llvm::DenseMap<const Block*, const Loop*> loopAt_;
  std::vector<Facts> atEnd_;
  Facts facts_;
};

} // namespace

void eliminateLoads(Compilation& compilation) { LoadElimination(compilation).run(); }

} // namespace hunch::optimizer
