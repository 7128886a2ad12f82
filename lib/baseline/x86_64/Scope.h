#pragma once

#include "baseline/x86_64/FrameState.h"
#include "baseline/x86_64/Operands.h"
#include "bytecode/Instruction.h"

#include <memory>

namespace hunch::profile {
class MethodProfile;
}

namespace hunch::baseline {

/// A place that branches lead to.
struct Block {
  uint32_t forwardEdges = 0;
  /// Of a loop head: the bci of the last branch back to it.
  std::optional<uint32_t> loopEnd;

  /// What holds on all the forward edges met so far, which jump to `label`. For a loop head that has been compiled,
  /// what back edges must establish before they do.
  std::unique_ptr<FrameState> state;
  Label label = {};
  /// The index of the operand that edges pass in rax. They leave the others in memory.
  std::optional<size_t> carried;

  bool isMerge() const { return forwardEdges > 1 || loopEnd; }
};

/// The method that is being compiled, or one that is being inlined into it. The locals of an inlined method are
/// operands of the outermost one, starting with the arguments of the call.
class Scope {
public:
  Scope(runtime::MethodVersion& version, const runtime::MethodBody& body);

  const bytecode::Instruction& instruction() const { return instructions[index]; }
  /// The next instruction, if nothing else leads to it.
  const bytecode::Instruction* follower();
  /// Null if no branch leads there.
  Block* blockAt(uint32_t bci) { return blockNumbers_[bci] != 0 ? &blocks_[blockNumbers_[bci] - 1] : nullptr; }

  runtime::MethodVersion& version;
  runtime::Method& method;
  const runtime::MethodBody& body;
  profile::MethodProfile& profile;
  std::span<const uint8_t> code;
  llvm::SmallVector<bytecode::Instruction, 32> instructions;
  size_t index = 0;
  bool hasLoop = false;
  /// The lowest local that any instruction writes.
  uint32_t firstWrittenLocal = UINT32_MAX;

  // Of an inlined method.
  unsigned depth = 0;
  uint32_t callOrigin = 0;
  size_t firstLocal = 0;
  size_t firstOperand = 0;
  Block continuation;

private:
  llvm::SmallVector<uint16_t, 64> blockNumbers_; ///< By bci, counting from 1.
  llvm::SmallVector<Block, 4> blocks_;
};

} // namespace hunch::baseline
