#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// Carries the state of the frame from block to block, and around loops.
class Edges : Part {
public:
  using Part::Part;

  /// Goes on in the block, from wherever has jumped to it and from the instruction before.
  void enterBlock(Block& block);
  /// Emits what an edge needs before its jump, which leaves the flags alone and does no harm if the jump is not taken.
  Label edgeTo(Block& block);
  // These end the path.
  void goTo(Block& block);
  void goTo(uint32_t bci);

private:
  void beginLoop(Block& head, uint32_t bci);
  void cacheLoopLocals(const Block& head);
};

} // namespace hunch::baseline
