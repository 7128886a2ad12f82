#pragma once

#include "draft/x86_64/Register.h"

namespace hunch::draft {

/// Holds the jumps at the end of a block back until it is known which block comes next, so that the code falls through.
class Jumps {
public:
  Jumps(const ir::Graph& graph, Assembler& masm);

  Label labelOf(const ir::Block& block) const { return labels_[block.id]; }

  void jump(const ir::Block& target) { otherwise_ = &target; }
  /// The first successor of the block is for a condition that holds.
  void branch(Condition condition, const ir::Block& block);

  /// The block's code starts here. Returns whether the code before falls into it.
  bool begin(const ir::Block& block);
  /// The block gets no code, since it would only jump to one that does.
  void skip(const ir::Block& block);
  void finish();

private:
  bool flush(const ir::Block* next);

  Assembler& masm_;
  std::vector<Label> labels_;
  std::vector<const ir::Block*> skipped_;
  // What is held back. Either target may be null.
  Condition condition_ = Condition::Always;
  const ir::Block* taken_ = nullptr;
  const ir::Block* otherwise_ = nullptr;
};

} // namespace hunch::draft
