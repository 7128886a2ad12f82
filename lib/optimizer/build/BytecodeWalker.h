#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// Translates a scope's bytecode to SSA by abstract interpretation: block by block, and one instruction at a time.
class BytecodeWalker {
public:
  explicit BytecodeWalker(Scope& scope) : scope_(scope) {}

  /// Walks the whole method. Returns its result, if it is inlined and has one. The builder has no block afterwards if
  /// the method never returns.
  ir::Node* walkMethod(Nodes arguments);
  /// Walks from the graph's loop head, with the slots of the frame that it replaces.
  void walkFromLoop(Slots slots);
  /// Walks from `start` until the path ends or has reached `end`, within one block.
  void walkInstructions(uint32_t start, uint32_t end);

private:
  void pollAtLoopHead();
  void walkBlocks();

  Scope& scope_;
};

} // namespace hunch::optimizer
