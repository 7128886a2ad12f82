#include "optimizer/passes/SimplifyControlFlow.h"

#include "optimizer/Compilation.h"

#include "optimizer/Fold.h"
#include <algorithm>

namespace hunch::optimizer {

namespace {

using namespace ir;

/// Makes `node` the block's terminator, with `kept` as its only successor or with none.
void endBlockAt(Block& block, Node* node, Op op, Block* kept) {
  block.nodes.erase(std::ranges::find(block.nodes, node) + 1, block.nodes.end());
  node->op = op;
  node->inputs.clear();
  node->payload = None();
  for (Block* successor : block.successors)
    if (successor != kept) successor->removePredecessor(&block);
  block.successors.assign(kept ? 1 : 0, kept);
  block.weights.clear();
  block.cases.clear();
}

void removeNegations(Block& block) {
  for (Node* node : block.nodes) {
    Node* positive = node->is(Op::Guard) || node->is(Op::Branch) ? negatedIn(*node->inputs[0]) : nullptr;
    if (!positive) continue;
    node->inputs[0] = positive;
    if (node->is(Op::Guard)) {
      node->as<ExpectedValue>().value ^= true;
    } else {
      std::ranges::reverse(block.successors);
      std::ranges::reverse(block.weights);
    }
  }
}

void foldConstantExits(Block& block) {
  const auto isDecided = [](const Node* node) { return node->is(Op::Guard) && node->inputs[0]->isConstant(); };
  std::erase_if(block.nodes, [&](const Node* node) {
    return isDecided(node) && node->inputs[0]->isConstant(node->as<ExpectedValue>().value);
  });
  if (const auto failing = std::ranges::find_if(block.nodes, isDecided); failing != block.nodes.end())
    return endBlockAt(block, *failing, Op::Trap, nullptr);

  Node* end = block.terminator();
  if (block.successors.size() < 2 || !end->inputs[0]->isConstant()) return;
  const int64_t value = end->inputs[0]->bits();
  size_t taken = end->is(Op::Branch) && value != 0 ? 0 : block.successors.size() - 1;
  for (const SwitchCase& entry : block.cases)
    if (entry.key == value) taken = entry.successor;
  endBlockAt(block, end, Op::Jump, block.successors[taken]);
}

Node* onlyValueOf(const Node* phi) {
  Node* only = nullptr;
  for (Node* input : phi->inputs) {
    input = resolve(input);
    if (input == phi || input == only) continue;
    if (only) return nullptr;
    only = input;
  }
  return only;
}

void removeRedundantPhis(Graph& graph) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const Block* block : graph.blocks) {
      for (Node* phi : block->phis) {
        if (phi->replacement) continue;
        phi->replacement = onlyValueOf(phi);
        changed |= phi->replacement != nullptr;
      }
    }
  }
  graph.applyReplacements();
}

void absorbSuccessors(Block& block) {
  while (block.terminator()->is(Op::Jump) && block.successors[0]->predecessors.size() == 1) {
    Block& next = *block.successors[0];
    block.nodes.pop_back();
    for (Node* node : next.nodes) block.append(node);
    next.nodes.clear();
    block.successors = std::move(next.successors);
    block.weights = std::move(next.weights);
    block.cases = std::move(next.cases);
    for (Block* successor : block.successors) successor->predecessors[successor->indexOfPredecessor(&next)] = &block;
  }
}

} // namespace

void simplifyControlFlow(Compilation& compilation) { simplifyBlocks(compilation.graph); }

void simplifyBlocks(Graph& graph) {
  for (Block* block : graph.blocks) {
    removeNegations(*block);
    foldConstantExits(*block);
  }
  graph.orderBlocks();
  removeRedundantPhis(graph);
  for (Block* block : graph.blocks)
    if (!block->nodes.empty()) absorbSuccessors(*block);
  graph.orderBlocks();
}

} // namespace hunch::optimizer
