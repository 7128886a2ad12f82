#pragma once

#include "optimizer/Compilation.h"

#include <llvm/ADT/DenseSet.h>
#include <map>

namespace hunch::optimizer {

using Nodes = llvm::ArrayRef<ir::Node*>;

/// A condition with the outcome that is meant.
struct Test {
  ir::Node* condition;
  bool sense = true;

  Test operator!() const { return {condition, !sense}; }
  bool isKnown(bool outcome) const { return condition->isConstant(outcome == sense); }
};

/// Appends nodes to a graph, folding them as it goes. All the methods of one compilation share it.
class Builder {
public:
  /// The weight of a path that is all but certain, against 1 for its alternative.
  static constexpr uint64_t kLikely = 100'000;

  explicit Builder(Compilation& compilation)
      : compilation(compilation), graph(compilation.graph), block(compilation.graph.entry()) {}

  Compilation& compilation;
  ir::Graph& graph;
  /// Where nodes go. Null after a terminator.
  ir::Block* block;
  size_t inlinedBytes = 0;
  /// The sizes of the allocations that have no safepoint.
  size_t deferredBytes = 0;
  unsigned inliningDepth = 0;
  /// The guest's instructions and nodes that have been walked, and those of them that belong to inlined functions.
  size_t guestSteps = 0;
  size_t inlinedGuestSize = 0;
  /// The code is walked only to learn its constants, so no path may be pruned: see guests/LoopEntry.h.
  bool isScouting = false;
  enum class ArrayUse : uint8_t { None, Folded, JumpTable };
  /// The constant arrays that the program's own annotation makes stable, and what has been made of their elements.
  llvm::DenseMap<const ir::Node*, ArrayUse> watchedArrays;
  /// The assumptions that a guest's code has bet on. Thousands of its instructions may rely on one.
  llvm::DenseSet<std::pair<const runtime::Assumption*, const runtime::Field*>> guestAssumptions;
  /// By its key, the first word of each probe: of this draft, or else of the one that is replaced.
  llvm::DenseMap<uint64_t, uint32_t> probes;

  /// Appends the node, or returns another that has its value.
  ir::Node* emit(ir::Node* node);
  ir::Node* emit(ir::Op op, ir::Type result, llvm::ArrayRef<ir::Node*> inputs = {}, ir::Payload payload = {});
  /// An operation whose result has the type of its first input.
  ir::Node* arithmetic(ir::Op op, llvm::ArrayRef<ir::Node*> inputs) { return emit(op, inputs[0]->result, inputs); }
  ir::Node* access(ir::Op op, ir::BasicType type, llvm::ArrayRef<ir::Node*> inputs, bool isVolatile = false);
  ir::Node* narrow(ir::Node* value, ir::BasicType type);
  ir::Node* classOf(ir::Node* object) { return emit(ir::Op::ClassOf, ir::Type::Long, {object}); }
  ir::Node* lengthOf(ir::Node* array);
  /// 1 or 0.
  ir::Node* toInt(Test test);
  ir::Node* refine(ir::Node* object, ir::Stamp stamp);

  Test compare(ir::Op op, ir::Node* left, ir::Node* right) { return {emit(op, ir::Type::Bool, {left, right})}; }
  Test isNull(ir::Node* object) { return compare(ir::Op::Equal, object, graph.zero(ir::Type::Ref)); }
  Test isInstance(ir::Node* object, runtime::Class& type);
  Test isNullOrInstance(ir::Node* object, runtime::Class& type);
  Test isNonZero(ir::Node* value) { return !compare(ir::Op::Equal, value, graph.zero(value->result)); }
  Test hasClass(ir::Node* object, const runtime::Class& type);

  /// Ends the block. Returns it.
  ir::Block* end(ir::Op op, llvm::ArrayRef<ir::Node*> inputs = {});
  /// Ends the block with a branch, goes on where the test holds, and returns the block where it does not.
  ir::Block* branch(Test test, uint64_t holds, uint64_t fails);
};

} // namespace hunch::optimizer
