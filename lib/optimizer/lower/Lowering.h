#pragma once

#include "codegen/Sequences.h"
#include "optimizer/Compilation.h"
#include "optimizer/lower/GraphEmitter.h"
#include "optimizer/lower/SweepSites.h"

#include <llvm/ADT/DenseSet.h>

namespace hunch::optimizer {

/// An optimized graph on its way into a lowered one: where nodes go, and what each node has become. The other files of
/// this folder lower one family of nodes each, and return the node's value or null.
class Lowering {
public:
  Lowering(Compilation& compilation, ir::Graph& lowered);

  const Flags& flags;
  View& view;
  const ir::Graph& source;
  GraphEmitter emitter;
  /// Only under the guard sweep.
  std::optional<SweepSites> sweep;
  /// The allocations since the last safepoint of this block. They are still young, so a store into one needs no
  /// barrier.
  llvm::DenseSet<const ir::Node*> youngObjects;
  /// The parameter that points to the slots of the frame which OSR code replaces, once one has been read.
  ir::Node* osrSlots = nullptr;

  void define(const ir::Node& node, ir::Node* value) { values_[node.id] = value; }
  /// A constant object is loaded from its root at each use.
  ir::Node* valueOf(const ir::Node* node);
  ir::Node* input(const ir::Node& node, size_t index) { return valueOf(node.inputs[index]); }
  codegen::Variable variable(const ir::Node& node, size_t index) { return emitter.variableOf(input(node, index)); }
  llvm::SmallVector<ir::Node*> inputs(const ir::Node& node);

  /// Gives a lowered call the node's state, its bet and its way with exceptions.
  void copyState(const ir::Node& node, ir::Node& call);

private:
  /// A value as a state holds it, or a part of a state.
  ir::Node* inState(const ir::Node* node);

  std::vector<ir::Node*> values_; ///< By node id.
};

/// That of a value in a full word, such as an argument in the thread.
ir::Storage storageOf(ir::Type type);

} // namespace hunch::optimizer
