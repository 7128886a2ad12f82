#include "ir/Graph.h"

#include <algorithm>

namespace hunch::ir {

llvm::SmallVector<const runtime::Field*> instanceFieldsOf(const runtime::Class& type) {
  llvm::SmallVector<const runtime::Field*> fields;
  if (type.super) fields = instanceFieldsOf(*type.super);
  for (const runtime::Field& field : type.fields)
    if (!field.isStatic()) fields.push_back(&field);
  return fields;
}

std::vector<runtime::CodePosition> pathOf(const Node* state) {
  std::vector<runtime::CodePosition> path;
  for (; state; state = state->state)
    if (state->is(Op::Frame)) path.push_back(state->position());
  return path;
}

size_t Block::indexOfPredecessor(const Block* predecessor) const {
  return std::ranges::find(predecessors, predecessor) - predecessors.begin();
}

void Block::append(Node* node) {
  node->block = this;
  nodes.push_back(node);
}

void Block::insertBeforeTerminator(Node* node) {
  node->block = this;
  nodes.insert(nodes.end() - 1, node);
}

void Block::addSuccessor(Block* successor) {
  successors.push_back(successor);
  successor->predecessors.push_back(this);
}

void Block::removePredecessor(const Block* predecessor) {
  const size_t index = indexOfPredecessor(predecessor);
  predecessors.erase(predecessors.begin() + index);
  for (Node* phi : phis) phi->inputs.erase(phi->inputs.begin() + index);
}

Block* Graph::newBlock() {
  Block& block = blockStorage_.emplace_back();
  block.id = blocks.size();
  blocks.push_back(&block);
  return &block;
}

Node* Graph::newNode(Op op, Type result, llvm::ArrayRef<Node*> inputs, Payload payload) {
  Node& node = nodes_.emplace_back(Node{.op = op, .result = result, .payload = payload});
  node.id = nodes_.size() - 1;
  node.origin = currentOrigin;
  node.inputs.assign(inputs.begin(), inputs.end());
  return &node;
}

Node* Graph::clone(const Node& node) {
  Node& copy = nodes_.emplace_back(node);
  copy.id = nodes_.size() - 1;
  copy.block = nullptr;
  return &copy;
}

Node* Graph::newPhi(Block* block, Type result, llvm::ArrayRef<Node*> inputs) {
  Node* phi = newNode(Op::Phi, result, inputs);
  phi->block = block;
  block->phis.push_back(phi);
  return phi;
}

Node* Graph::constant(Type type, int64_t bits) {
  Node*& node = constants_[{static_cast<unsigned>(type), bits}];
  if (!node) node = newNode(Op::Constant, type, {}, Bits{bits});
  return node;
}

Node* Graph::symbol(Symbol symbol) {
  Node*& node = symbols_[symbol.address()];
  if (!node) node = newNode(Op::Symbol, Type::Long, {}, symbol);
  return node;
}

Node* Graph::constant(Type type, runtime::Value value) {
  return constant(type, type == Type::Int || type == Type::Float ? int64_t{value.asInt()} : value.asLong());
}

void Graph::clear() {
  blocks.clear();
  speculations.clear();
  if (meter) meter->probes.clear();
  origins.clear();
  currentOrigin = 0;
  mayHaveFaulted = false;
  nodes_.clear();
  replacedCount_ = 0;
  blockStorage_.clear();
  constants_.clear();
  symbols_.clear();
  newBlock();
}

void Graph::applyReplacements() {
  const auto isReplaced = [](const Node* node) { return node->replacement != nullptr; };
  // Most passes find nothing on most graphs.
  const size_t replaced = llvm::count_if(llvm::make_pointer_range(nodes_), isReplaced);
  if (replaced == std::exchange(replacedCount_, replaced)) return;
  for (Node& node : nodes_) {
    for (Node*& input : node.inputs) input = resolve(input);
    node.state = resolve(node.state);
  }
  for (Block* block : blocks) {
    std::erase_if(block->phis, isReplaced);
    std::erase_if(block->nodes, isReplaced);
  }
}

void Graph::orderBlocks() {
  for (size_t i = 0; i < blocks.size(); ++i) blocks[i]->id = i;
  std::vector<bool> reached(blocks.size());
  std::vector<Block*> postorder;
  std::vector<std::pair<Block*, size_t>> path = {{entry(), entry()->successors.size()}};
  reached[0] = true;
  while (!path.empty()) {
    auto& [block, remaining] = path.back();
    if (remaining == 0) {
      postorder.push_back(block);
      path.pop_back();
    } else if (Block* next = block->successors[--remaining]; !reached[next->id]) {
      reached[next->id] = true;
      path.emplace_back(next, next->successors.size());
    }
  }
  for (const Block* block : blocks) {
    if (reached[block->id]) continue;
    for (Block* successor : block->successors)
      if (reached[successor->id]) successor->removePredecessor(block);
  }
  blocks.assign(postorder.rbegin(), postorder.rend());
  for (size_t i = 0; i < blocks.size(); ++i) blocks[i]->id = i;
}

} // namespace hunch::ir
