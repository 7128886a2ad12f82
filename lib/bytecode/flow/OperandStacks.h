#pragma once

#include "bytecode/flow/ControlFlow.h"

namespace hunch::bytecode {

/// The kinds on the operand stack before each reachable instruction.
///
/// Stacks are the nodes of a trie, so each instruction costs one number however deep its stack is, and two stacks
/// are equal exactly when their numbers are.
class OperandStacks {
public:
  static Expected<OperandStacks> infer(const ClassFile& classFile, const MethodInfo& method, const ControlFlow& flow,
                                       std::span<const Instruction> instructions);

  bool isReachable(uint32_t bci) const { return stackAt_[bci] != kNone; }
  uint32_t depthAt(uint32_t bci) const { return nodes_[stackAt_[bci]].depth; }
  /// Fills `slots`, which has depthAt(bci) elements.
  void kindsAt(uint32_t bci, std::span<SlotKind> slots) const;

private:
  class Inference;
  using Stack = uint32_t;
  static constexpr Stack kNone = 0;
  static constexpr Stack kEmpty = 1;

  struct Node {
    Stack below = kNone;
    Stack firstChild = kNone;
    Stack nextSibling = kNone;
    uint32_t depth = 0;
    SlotKind top = SlotKind::Dead;
  };

  Stack pushSlot(Stack stack, SlotKind kind);

  std::vector<Node> nodes_ = std::vector<Node>(2);
  std::vector<Stack> stackAt_; ///< By bci.
};

} // namespace hunch::bytecode
