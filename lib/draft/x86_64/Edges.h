#pragma once

#include "draft/x86_64/Registers.h"

#include <optional>

namespace hunch::draft {

/// Where each block expects its values. The first predecessor to get code decides that, and the others follow it.
class Edges {
public:
  Edges(const ir::Graph& graph, const Liveness& liveness, Registers& registers)
      : liveness_(liveness), registers_(registers), expected_(graph.blocks.size()) {}

  /// For the entry block. Returns false if a parameter has no register of its own.
  bool expectParameters(const ir::Block& entry);
  /// At the end of a block with several successors, which take the values where they are.
  void branchFrom(const ir::Block& block);
  /// At the end of a block with one: the moves that give that one what it expects.
  Moves jumpFrom(const ir::Block& block);
  /// Sets the registers up for a block that one of those has reached.
  void enter(const ir::Block& block) { registers_.enter(block, *expected_[block.id]); }

private:
  Assignment chooseFor(const ir::Block& merge, size_t edge);

  const Liveness& liveness_;
  Registers& registers_;
  std::vector<std::optional<Assignment>> expected_;
};

} // namespace hunch::draft
