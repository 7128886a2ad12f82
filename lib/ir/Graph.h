#pragma once

#include "ir/Node.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

#include <deque>
#include <functional>
#include <llvm/ADT/STLExtras.h>

namespace hunch::ir {

struct SwitchCase {
  int32_t key;
  uint32_t successor;
};

/// No edge goes from a block with several successors to one with several predecessors.
struct Block {
  uint32_t id = 0; ///< After Graph::orderBlocks, its place in the order.
  std::vector<Node*> phis;
  std::vector<Node*> nodes; ///< The last one ends the block.
  llvm::SmallVector<Block*, 2> predecessors;
  llvm::SmallVector<Block*, 2> successors;
  llvm::SmallVector<uint64_t, 2> weights; ///< How often each successor is taken, if there are several.
  std::vector<SwitchCase> cases;

  Node* terminator() const { return nodes.back(); }
  size_t indexOfPredecessor(const Block* predecessor) const;

  void append(Node* node);
  void insertBeforeTerminator(Node* node);
  void addSuccessor(Block* successor);
  /// Whether any of its nodes has this effect.
  template <class Query>
  bool hasNodeThat(Query query) const {
    return llvm::any_of(nodes, [&](const Node* node) { return std::invoke(query, effectsOf(*node)); });
  }
  /// Drops an edge into this block, with the inputs of its phis.
  void removePredecessor(const Block* predecessor);
};

/// One compilation in SSA form. It owns its blocks and nodes.
class Graph {
public:
  Graph(runtime::MethodVersion& version, std::optional<uint32_t> osrBci)
      : version(version), method(*version.method), osrBci(osrBci) {
    newBlock();
  }
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  runtime::MethodVersion& version;
  runtime::Method& method;
  const std::optional<uint32_t> osrBci;
  std::vector<Block*> blocks; ///< The entry first.
  std::vector<runtime::Speculation> speculations;
  std::vector<runtime::Root> roots; ///< Those that Object nodes name, in Engine::codeConstants.

  /// Whether the code may have gone past a fault in a mapped file when it returns.
  bool mayHaveFaulted = false;
  /// Set if it is to become a draft.
  std::shared_ptr<runtime::DraftMeter> meter;
  /// The instructions that its nodes came from. For reports alone, as are the next three.
  std::vector<runtime::Origin> origins;
  /// The origin that new nodes get.
  uint32_t currentOrigin = 0;
  /// Whether the back end is to make a CodeMap.
  bool wantsCodeMap = false;
  uint32_t compileId = 0;

  /// Whether it has the low operations in place of the high ones. Only then can the back end take it.
  bool isLowered = false;
  /// Of a lowered graph.
  std::vector<runtime::Dependency> dependencies;
  /// Likewise: the versions that it calls directly.
  std::vector<const runtime::MethodVersion*> callees;

  Block* entry() const { return blocks.front(); }
  /// One more than the highest id of a node.
  size_t nodeCount() const { return nodes_.size(); }

  Block* newBlock();
  /// A node that is in no block yet.
  Node* newNode(Op op, Type result, llvm::ArrayRef<Node*> inputs = {}, Payload payload = {});
  Node* clone(const Node& node);
  Node* newPhi(Block* block, Type result, llvm::ArrayRef<Node*> inputs);

  /// Equal constants are one node. An Int or a Float is given by its 32 bits, sign-extended.
  Node* constant(Type type, int64_t bits);
  Node* constant(Type type, runtime::Value value);
  Node* intConstant(int32_t value) { return constant(Type::Int, int64_t{value}); }
  Node* boolConstant(bool value) { return constant(Type::Bool, int64_t{value}); }
  Node* symbol(Symbol symbol);
  /// That of a class, a method or a version.
  template <class Metadata>
  Node* symbolOf(const Metadata& subject) {
    return symbol(Symbol::of(subject));
  }
  Node* zero(Type type) { return constant(type, int64_t{0}); }

  /// Leaves only an empty entry block, and the roots.
  void clear();

  /// Points every input at its replacement, and takes the replaced nodes out of their blocks.
  void applyReplacements();

  /// Puts the blocks in reverse postorder, numbers them, and drops those that cannot be reached.
  void orderBlocks();

private:
  std::deque<Node> nodes_;
  size_t replacedCount_ = 0; ///< At the latest applyReplacements.
  std::deque<Block> blockStorage_;
  llvm::DenseMap<std::pair<unsigned, int64_t>, Node*> constants_;
  llvm::DenseMap<uintptr_t, Node*> symbols_; ///< By address.
};

} // namespace hunch::ir
