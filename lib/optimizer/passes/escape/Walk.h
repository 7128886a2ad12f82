#pragma once

#include "ir/Dominators.h"
#include "optimizer/passes/escape/Liveness.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>
#include <map>
#include <set>

namespace hunch::optimizer {

struct Compilation;

/// What earlier walks have found out. An object is known by the node that allocates it.
struct Knowledge {
  /// To be allocated where the program does.
  llvm::DenseSet<const ir::Node*> escaping;
  std::set<std::pair<const ir::Block*, const ir::Node*>> realAtLoop;
  std::set<std::tuple<const ir::Block*, const ir::Node*, size_t>> changingInLoop;
  /// Takes every number in an array to change in every loop. A guest's variables are copied from one to another, and
  /// each link of such a chain would otherwise cost a walk.
  bool doubtsElements = false;

  size_t size() const { return escaping.size() + realAtLoop.size() + changingInLoop.size(); }
};

/// A merge at which the common paths allocate only because a rare one has a real object.
struct WastefulMerge {
  ir::Block* block;
  ir::Block* rarePredecessor;
  /// Those live at the merge that lead to the objects.
  llvm::SmallVector<ir::Node*, 2> values;
};

/// One pass of escape analysis over the blocks. It leaves the graph as it is, and plans its edits.
class Walk {
public:
  Walk(Compilation& compilation, const ir::Dominators& dominators, const Liveness& liveness,
       llvm::ArrayRef<double> frequencies, Knowledge& knowledge);

  /// Only for a walk that has added nothing to the knowledge.
  void carryOut();

  std::vector<WastefulMerge> wastefulMerges;
  /// The heads of loops that allocate in each iteration only because they are entered with a real object.
  llvm::SetVector<const ir::Block*> wastefulLoops;

private:
  using Node = ir::Node;
  class Merge;
  class BackEdge;

  /// An object on one path. The object itself is a Virtual node, and may stand among the values.
  struct Contents {
    llvm::SmallVector<Node*> values;
    uint32_t locks = 0;
    /// Once it has been allocated. The members above then mean nothing.
    Node* real = nullptr;
  };
  struct ById {
    bool operator()(const Node* a, const Node* b) const { return a->id < b->id; }
  };
  /// Paths share an object's contents until one of them writes.
  using Heap = std::map<Node*, std::shared_ptr<const Contents>, ById>;

  /// How far the walk has got in a block.
  struct Path {
    Heap heap;
    std::vector<Node*> nodes; ///< Those that the block is to have.
  };

  // Walk.cpp
  Node* valueOf(Node* node) const { return values_.lookup_or(node, node); }
  /// What a value is on a path: itself, a Virtual that has not been allocated, or the allocation.
  static Node* current(Node* value, const Heap& heap);
  static bool isVirtual(Node* value, const Heap& heap) { return current(value, heap)->is(ir::Op::Virtual); }
  static Contents& edit(Node* object, Heap& heap);
  /// As current, but allocates what is virtual at the end of the path.
  Node* realize(Node* value, Path& path);
  Node* newObject(const Node& like, llvm::ArrayRef<const Node*> origins);
  const Node* originOf(Node* object) const { return origins_.at(object)[0]; }
  void giveUp(Node* object) { knowledge_.escaping.insert_range(origins_.at(object)); }
  bool track(Node& allocation, Heap& heap);
  bool absorb(Node& node, Path& path);
  bool selectElement(Node& load, Node* array, Path& path);
  bool absorbArithmetic(Node& node);
  bool absorbComparison(Node& node, const Heap& heap);
  std::optional<size_t> indexOf(const Node& access, const Node* object) const;
  bool replace(Node& node, Node* value);
  void keep(Node& node, Path& path);
  Node* describe(Node* state, const Heap& heap);
  Node* describeFrame(Node* frame, const Heap& heap, llvm::SmallSetVector<Node*, 8>& objects);
  /// A state like `wanted`: the last one that was made for `key`, or a new one.
  Node* reuse(const Node* key, const Node& wanted);

  // WalkMerges.cpp
  void join(ir::Block& block);
  void closeLoop(ir::Block& latch, ir::Block& head);

  Compilation& compilation_;
  ir::Graph& graph_;
  const ir::Dominators& dominators_;
  const Liveness& liveness_;
  llvm::ArrayRef<double> frequencies_;
  Knowledge& knowledge_;

  std::vector<Path> paths_; ///< By block.
  llvm::DenseMap<const ir::Block*, Heap> atLoopHead_;
  /// The allocations that each object stands for: several, after a merge.
  llvm::DenseMap<const Node*, llvm::SmallVector<const Node*, 1>> origins_;
  llvm::DenseMap<const Node*, unsigned> realizations_; ///< By origin.
  llvm::DenseMap<const Node*, Node*> lastStates_;

  // The plan, beside the nodes of the paths.
  llvm::DenseMap<Node*, Node*> values_;
  llvm::DenseSet<const Node*> removed_;
  std::vector<std::pair<Node**, Node*>> edits_;
  llvm::SetVector<Node*> newPhis_;
};

} // namespace hunch::optimizer
