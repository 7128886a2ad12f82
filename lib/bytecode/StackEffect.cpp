#include "bytecode/StackEffect.h"

namespace hunch::bytecode {
namespace {

/// The letters of the opcode table are those of descriptors, with 'A' among the references.
SlotKind kindOfLetter(char letter) { return slotKindOf(basicTypeOf(letter)); }

template <uint8_t... Result>
StackShuffle shuffle(uint8_t taken, uint8_t upper) {
  static constexpr std::array<uint8_t, sizeof...(Result)> kResult{Result...};
  return {taken, upper, kResult};
}

} // namespace

StackShuffle shuffleOf(Opcode opcode) {
  switch (opcode) {
  case Opcode::Pop: return shuffle<>(1, 1);
  case Opcode::Pop2: return shuffle<>(2, 2);
  case Opcode::Dup: return shuffle<0, 0>(1, 1);
  case Opcode::DupX1: return shuffle<1, 0, 1>(2, 1);
  case Opcode::DupX2: return shuffle<2, 0, 1, 2>(3, 1);
  case Opcode::Dup2: return shuffle<0, 1, 0, 1>(2, 2);
  case Opcode::Dup2X1: return shuffle<1, 2, 0, 1, 2>(3, 2);
  case Opcode::Dup2X2: return shuffle<2, 3, 0, 1, 2, 3>(4, 2);
  case Opcode::Swap: return shuffle<1, 0>(2, 1);
  default: fatal("the opcode is not a stack shuffle");
  }
}

StackEffect::StackEffect(const Instruction& instruction, const ConstantPool& pool) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode;
  if (const std::string_view effect = infoOf(opcode).stackEffect; effect != "*") {
    for (size_t i = 0; effect[i] != '>'; ++i) pop(kindOfLetter(effect[i]));
    if (effect.back() != '>') pushed_ = kindOfLetter(effect.back());
  } else if (opcode == Ldc) {
    pushed_ = slotKindOf(pool.loadableDescriptor(instruction.operand));
  } else if (opcode == Multianewarray) {
    for (int32_t i = 0; i < instruction.operand2; ++i) pop(SlotKind::Int);
    pushed_ = SlotKind::Reference;
  } else {
    const std::string_view descriptor = pool.descriptorOf(instruction.operand);
    if (opcode != Getstatic && opcode != Putstatic && opcode != Invokestatic && opcode != Invokedynamic)
      pop(SlotKind::Reference);
    if (isInvoke(opcode))
      pushed_ = slotKindOf(forEachParameter(descriptor, [&](std::string_view type) { pop(slotKindOf(type)); }));
    else if (opcode == Putstatic || opcode == Putfield)
      pop(slotKindOf(descriptor));
    else
      pushed_ = slotKindOf(descriptor);
  }
}

unsigned StackEffect::poppedSlots() const {
  unsigned slots = 0;
  for (const SlotKind kind : popped()) slots += slotCount(kind);
  return slots;
}

SlotKind localKindOf(Opcode opcode) {
  if (opcode == Opcode::Iinc) return SlotKind::Int;
  const std::string_view effect = infoOf(opcode).stackEffect;
  return kindOfLetter(readsLocal(opcode) ? effect.back() : effect.front());
}

} // namespace hunch::bytecode
