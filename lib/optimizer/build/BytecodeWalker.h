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
  /// Walks from the graph's loop head or merge point. The scope's frame has the slots of the one that it replaces.
  void walkFromLoop();
  /// Walks the method until a path comes to `bci`, and returns the slots that are live there.
  std::optional<Slots> walkUntil(Nodes arguments, uint32_t bci);
  /// Walks the blocks that wait in the scope's queue, and those that they lead to.
  void walkBlocks();
  void pollAtLoopHead();
  /// Walks from `start` until the path ends or has reached `end`, within one block.
  void walkInstructions(uint32_t start, uint32_t end);

private:
  void enter(Nodes arguments);
  /// Goes on in the next block. Returns false if there is none.
  bool beginBlock();

  Scope& scope_;
};

} // namespace hunch::optimizer
