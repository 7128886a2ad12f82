#include "optimizer/passes/ThreadJumps.h"

#include "optimizer/Compilation.h"
#include "optimizer/Fold.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

namespace {

using namespace ir;

constexpr size_t kMostNodes = 6;

/// Whether the block does nothing but decide on its one phi.
bool onlyDecides(const Block* block) {
  return block->phis.size() == 1 && block->terminator()->is(Op::Branch) && block->nodes.size() <= kMostNodes &&
         llvm::any_of(block->phis[0]->inputs, [](const Node* input) { return input->isConstant(); }) &&
         llvm::all_of(llvm::drop_end(block->nodes), [](const Node* node) { return effectsOf(*node).isPure; });
}

/// The blocks that define a value for another block, or for a state.
llvm::DenseSet<const Block*> findExporters(const Graph& graph) {
  llvm::DenseSet<const Block*> exporters;
  llvm::DenseSet<const Node*> seen;
  std::vector<const Node*> users;
  for (const Block* block : graph.blocks)
    llvm::append_range(users, llvm::concat<Node* const>(block->phis, block->nodes));
  while (!users.empty()) {
    const Node* user = users.back();
    users.pop_back();
    const auto note = [&](const Node* used) {
      if (!used || used->isConstant()) return;
      if (used->isFloating() && seen.insert(used).second) users.push_back(used);
      if (!used->isFloating() && (user->isFloating() || user->block != used->block)) exporters.insert(used->block);
    };
    llvm::for_each(user->inputs, note);
    note(user->state);
  }
  return exporters;
}

/// The index of the successor that the block goes to, if its phi has this value and that decides.
std::optional<size_t> decide(Graph& graph, const Block& block, Node* value) {
  if (!value->isConstant()) return std::nullopt;
  llvm::SmallDenseMap<const Node*, Node*> values = {{block.phis[0], value}};
  for (const Node* node : llvm::drop_end(block.nodes)) {
    Node* copy = graph.clone(*node);
    for (Node*& input : copy->inputs) input = values.lookup_or(input, input);
    if (Node* folded = fold(graph, *copy)) values[node] = folded;
  }
  const Node* condition = values.lookup(block.terminator()->inputs[0]);
  if (!condition || !condition->isConstant()) return std::nullopt;
  return condition->bits() != 0 ? 0 : 1;
}

/// Puts an empty block on the edge, so that its target may get further predecessors.
void splitEdge(Graph& graph, Block& from, size_t index) {
  Block* between = graph.newBlock();
  Block* target = std::exchange(from.successors[index], between);
  between->append(graph.newNode(Op::Jump, Type::Void));
  between->predecessors = {&from};
  between->successors = {target};
  target->predecessors = {between};
}

void bypass(Graph& graph, Block& block) {
  Block* const targets[] = {block.successors[0], block.successors[1]};
  for (size_t edge = block.predecessors.size(); edge-- > 0;) {
    const std::optional<size_t> side = decide(graph, block, block.phis[0]->inputs[edge]);
    if (!side) continue;
    if (block.successors[*side] == targets[*side]) splitEdge(graph, block, *side);
    Block* from = block.predecessors[edge];
    block.removePredecessor(from);
    from->successors.clear();
    from->addSuccessor(targets[*side]);
  }
}

} // namespace

void threadJumps(Compilation& compilation) { bypassDeciders(compilation.graph); }

void bypassDeciders(Graph& graph) {
  std::vector<Block*> deciders;
  llvm::copy_if(graph.blocks, std::back_inserter(deciders), onlyDecides);
  if (deciders.empty()) return;
  const llvm::DenseSet<const Block*> exporters = findExporters(graph);
  for (Block* block : deciders)
    if (!exporters.contains(block) && block->successors[0]->phis.empty() && block->successors[1]->phis.empty())
      bypass(graph, *block);
  graph.orderBlocks();
}

} // namespace hunch::optimizer
