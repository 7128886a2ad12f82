#include "optimizer/passes/NumberValues.h"

#include "ir/Dominators.h"
#include "optimizer/Compilation.h"
#include "optimizer/Fold.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/Hashing.h>

namespace hunch::optimizer {

namespace {

using namespace ir;

/// Hashes a node by what it computes.
struct SameValue : llvm::DenseMapInfo<Node*> {
  static unsigned getHashValue(const Node* node) {
    constexpr unsigned kOddMultiplier = 0x9E3779B1;
    unsigned hash = static_cast<unsigned>(node->op);
    for (const Node* input : node->inputs) hash = (hash + input->id) * kOddMultiplier;
    return hash ^ (hash >> 16);
  }
  static bool isEqual(const Node* a, const Node* b) {
    const auto isMarker = [](const Node* node) { return node == getEmptyKey() || node == getTombstoneKey(); };
    if (isMarker(a) || isMarker(b)) return a == b;
    return a->op == b->op && a->result == b->result && a->payload == b->payload && a->inputs == b->inputs;
  }
};

class ValueNumbering {
public:
  explicit ValueNumbering(Graph& graph) : graph_(graph), dominators_(graph) {}

  void run() {
    struct Visit {
      Block* block;
      size_t nextChild;
      size_t values;
      size_t facts;
    };
    std::vector<Visit> path = {{graph_.entry(), 0, 0, 0}};
    visit(*graph_.entry());
    while (!path.empty()) {
      Visit& top = path.back();
      const llvm::ArrayRef<Block*> children = dominators_.childrenOf(top.block);
      if (top.nextChild < children.size()) {
        Block* child = children[top.nextChild++];
        path.push_back({child, 0, valueLog_.size(), factLog_.size()});
        visit(*child);
        continue;
      }
      for (; valueLog_.size() > top.values; valueLog_.pop_back()) values_.erase(valueLog_.back());
      for (; factLog_.size() > top.facts; factLog_.pop_back()) facts_.erase(factLog_.back());
      path.pop_back();
    }
    graph_.applyReplacements();
  }

private:
  void visit(Block& block) {
    if (block.predecessors.size() == 1) {
      const Block& source = *block.predecessors[0];
      if (source.terminator()->is(Op::Branch)) assume(source.terminator()->inputs[0], source.successors[0] == &block);
    }
    for (Node* node : block.nodes) {
      for (Node*& input : node->inputs) input = known(resolve(input));
      if (node->is(Op::Guard)) assume(node->inputs[0], node->as<ExpectedValue>().value);
      if (!effectsOf(*node).isPure) continue;
      node->replacement = fold(graph_, *node);
      if (node->replacement) continue;
      const auto [existing, isNew] = values_.insert(node);
      if (isNew)
        valueLog_.push_back(node);
      else
        node->replacement = *existing;
    }
  }

  Node* known(Node* value) const {
    Node* constant = facts_.lookup(value);
    return constant ? constant : value;
  }

  void record(Node* value, Node* constant) {
    if (!value->isLiteral() && facts_.try_emplace(value, constant).second) factLog_.push_back(value);
  }

  void assume(Node* condition, bool holds) {
    record(condition, graph_.boolConstant(holds));
    if (holds && condition->is(Op::Equal) && condition->inputs[0]->is(Op::ClassOf) && condition->inputs[1]->isLiteral())
      record(condition->inputs[0], condition->inputs[1]);
  }

  Graph& graph_;
  Dominators dominators_;
  llvm::DenseSet<Node*, SameValue> values_;
  llvm::DenseMap<Node*, Node*> facts_;
  std::vector<Node*> valueLog_;
  std::vector<Node*> factLog_;
};

} // namespace

void numberValues(Compilation& compilation) { ValueNumbering(compilation.graph).run(); }

} // namespace hunch::optimizer
