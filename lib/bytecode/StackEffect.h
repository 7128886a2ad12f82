#pragma once

#include "bytecode/ClassFile.h"
#include "bytecode/Instruction.h"
#include "bytecode/SlotKind.h"

namespace hunch::bytecode {

/// What pop, dup, swap and their variants do to the top of the stack, in slots, whatever those hold.
struct StackShuffle {
  uint8_t taken = 0;               ///< Slots removed.
  uint8_t upper = 0;               ///< The top ones among them, which move as a group.
  std::span<const uint8_t> result; ///< The slots pushed back, as indices into those removed, deepest first.
};

constexpr bool isShuffle(Opcode opcode) { return opcode >= Opcode::Pop && opcode <= Opcode::Swap; }
StackShuffle shuffleOf(Opcode opcode);

/// The values that an instruction other than a shuffle pops and pushes. The operand must have passed decodeAndCheck.
class StackEffect {
public:
  StackEffect(const Instruction& instruction, const ConstantPool& pool);

  /// Deepest first.
  std::span<const SlotKind> popped() const { return {popped_.data(), poppedCount_}; }
  /// Dead if nothing is pushed.
  SlotKind pushed() const { return pushed_; }

  unsigned poppedSlots() const;
  unsigned pushedSlots() const { return pushed_ == SlotKind::Dead ? 0 : slotCount(pushed_); }

private:
  void pop(SlotKind kind) { popped_[poppedCount_++] = kind; }

  std::array<SlotKind, kMaxParameterSlots> popped_;
  size_t poppedCount_ = 0;
  SlotKind pushed_ = SlotKind::Dead;
};

/// The kind of the local that a load, a store or `iinc` accesses.
SlotKind localKindOf(Opcode opcode);

} // namespace hunch::bytecode
