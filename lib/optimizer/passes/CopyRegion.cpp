#include "optimizer/passes/CopyRegion.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

using namespace ir;

namespace {

class RegionCopier {
public:
  RegionCopier(Graph& graph, llvm::ArrayRef<Block*> region) : graph_(graph), head_(region[0]), region_(region) {}

  Block* run(Block* source) {
    for (Block* block : region_) blocks_[block] = nullptr;
    giveExitsBlocks();
    const std::vector<Block*> earlier = graph_.blocks;
    copyNodes(head_->indexOfPredecessor(source));
    copyEdges();
    head_->removePredecessor(source);
    source->successors.clear();
    source->addSuccessor(blocks_[head_]);

    // Repairs add phis, which need none themselves.
    std::vector<Node*> phis;
    for (const Block* block : earlier)
      if (!blocks_.contains(block)) llvm::append_range(phis, block->phis);
    for (Node* phi : phis)
      for (const auto [input, predecessor] : llvm::zip(phi->inputs, phi->block->predecessors))
        input = reaching(input, predecessor);
    for (Block* block : earlier)
      if (!blocks_.contains(block)) repairUses(*block);
    return blocks_[head_];
  }

private:
  Block* newJump() {
    Block* block = graph_.newBlock();
    block->append(graph_.newNode(Op::Jump, Type::Void));
    return block;
  }

  /// An exit gets a second predecessor, so its edge must not start at a branch.
  void giveExitsBlocks() {
    for (size_t i = 0, count = region_.size(); i < count; ++i) {
      Block* block = region_[i];
      for (Block*& successor : block->successors) {
        if (block->successors.size() == 1 || blocks_.contains(successor)) continue;
        Block* between = region_.emplace_back(newJump());
        blocks_[between] = nullptr;
        between->predecessors = {block};
        between->successors = {successor};
        successor->predecessors = {between};
        successor = between;
      }
    }
  }

  void copyNodes(size_t entering) {
    for (Block* block : region_) {
      Block* copy = blocks_[block] = graph_.newBlock();
      copies_.insert(copy);
      for (Node* phi : block->phis) {
        nodes_[phi] = block == head_ ? phi->inputs[entering] : copy->phis.emplace_back(graph_.clone(*phi));
        if (block != head_) copy->phis.back()->block = copy;
      }
      for (Node* node : block->nodes) copy->append(nodes_[node] = graph_.clone(*node));
      copy->weights = block->weights;
      copy->cases = block->cases;
    }
    llvm::DenseMap<Node*, Node*> states;
    for (const Block* block : region_)
      for (Node* node : llvm::concat<Node*>(blocks_[block]->phis, blocks_[block]->nodes))
        rewrite(*node, states, [&](Node* value) { return copyOf(value); });
  }

  Node* copyOf(Node* value) const { return nodes_.lookup_or(value, value); }

  void copyEdges() {
    // One block gathers the edges back to the head, so that a loop keeps one way in.
    llvm::SmallVector<size_t> latches;
    for (Block* block : region_) {
      Block* copy = blocks_[block];
      if (block != head_)
        for (const Block* predecessor : block->predecessors) copy->predecessors.push_back(blocks_[predecessor]);
      for (Block* successor : block->successors) {
        if (successor == head_) {
          latches.push_back(head_->indexOfPredecessor(block));
        } else if (Block* inside = blocks_.lookup(successor)) {
          copy->successors.push_back(inside);
        } else {
          for (Node* phi : successor->phis)
            phi->inputs.push_back(copyOf(phi->inputs[successor->indexOfPredecessor(block)]));
          copy->addSuccessor(successor);
        }
      }
    }
    if (latches.empty()) return;
    Block* gathered = newJump();
    for (const size_t latch : latches) blocks_[head_->predecessors[latch]]->addSuccessor(gathered);
    for (Node* phi : head_->phis) {
      Node* entering = graph_.newPhi(gathered, phi->result, {});
      for (const size_t latch : latches) entering->inputs.push_back(copyOf(phi->inputs[latch]));
      phi->inputs.push_back(entering);
    }
    gathered->addSuccessor(head_);
  }

  void repairUses(Block& block) {
    llvm::DenseMap<Node*, Node*> states;
    for (Node* node : block.nodes) rewrite(*node, states, [&](Node* value) { return reaching(value, &block); });
  }

  /// Maps the values that a node and its state use. States are shared, so one that changes is copied.
  void rewrite(Node& node, llvm::DenseMap<Node*, Node*>& states, llvm::function_ref<Node*(Node*)> map) {
    const auto mapAny = [&](Node* used) {
      if (!used || used->result != Type::State) return used ? map(used) : nullptr;
      if (Node* known = states.lookup(used)) return known;
      Node changed = *used;
      rewrite(changed, states, map);
      return states[used] =
                 changed.inputs == used->inputs && changed.state == used->state ? used : graph_.clone(changed);
    };
    for (Node*& input : node.inputs) input = mapAny(input);
    node.state = mapAny(node.state);
  }

  /// The version of `value` that arrives at the end of `block`.
  Node* reaching(Node* value, Block* block) {
    if (!nodes_.contains(value)) return value;
    while (!blocks_.contains(block) && !copies_.contains(block) && block->predecessors.size() == 1)
      block = block->predecessors[0];
    if (blocks_.contains(block)) return value;
    if (copies_.contains(block)) return copyOf(value);
    if (Node* known = joined_.lookup({value, block})) return known;
    Node* phi = joined_[{value, block}] = graph_.newPhi(block, value->result, {});
    phi->stamp = value->stamp;
    for (Block* predecessor : block->predecessors) phi->inputs.push_back(reaching(value, predecessor));
    return phi;
  }

  Graph& graph_;
  Block* const head_;
  std::vector<Block*> region_;
  llvm::DenseMap<const Block*, Block*> blocks_; ///< To their copies, as is the next.
  llvm::DenseMap<const Node*, Node*> nodes_;
  llvm::DenseSet<const Block*> copies_;
  llvm::DenseMap<std::pair<Node*, Block*>, Node*> joined_;
};

} // namespace

Block* copyRegion(Graph& graph, llvm::ArrayRef<Block*> region, Block* source) {
  return RegionCopier(graph, region).run(source);
}

} // namespace hunch::optimizer
