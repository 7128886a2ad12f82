#include "bytecode/flow/Marks.h"

#include "bytecode/StackEffect.h"

#include <set>

namespace hunch::bytecode {

namespace {

/// The locals, then the operand stack.
using Slots = std::vector<Marks>;

void execute(const Instruction& instruction, const ConstantPool& pool, const MarkRule& rule, Slots& slots) {
  if (isShuffle(instruction.opcode)) {
    const StackShuffle shuffle = shuffleOf(instruction.opcode);
    const Slots taken(slots.end() - shuffle.taken, slots.end());
    slots.resize(slots.size() - shuffle.taken);
    for (const uint8_t index : shuffle.result) slots.push_back(taken[index]);
    return;
  }
  const StackEffect effect(instruction, pool);
  const std::span<const Marks> popped = std::span(slots).last(effect.poppedSlots());
  Marks pushed = 0;
  if (instruction.opcode == Opcode::Aload)
    pushed = slots[instruction.operand];
  else if (writesLocal(instruction.opcode))
    slots[instruction.operand] = instruction.opcode == Opcode::Astore ? popped[0] : 0;
  else
    pushed = instruction.opcode == Opcode::Checkcast ? popped[0] : rule(instruction, popped);
  slots.resize(slots.size() - popped.size());
  slots.insert(slots.end(), effect.pushedSlots(), pushed);
}

} // namespace

Slots followMarks(const Code& code, const ConstantPool& pool, const MethodFlow& flow, std::span<const Marks> arguments,
                  const MarkRule& rule, std::optional<uint32_t> probe) {
  Slots probed;
  std::vector<std::optional<Slots>> atStart(flow.blocks().size());
  std::set<uint32_t> pending;
  const auto reach = [&](uint32_t block, std::span<const Marks> slots) {
    std::optional<Slots>& known = atStart[block];
    if (!known) {
      known.emplace(code.maxLocals + flow.stackDepthAt(flow.blocks()[block].start));
      pending.insert(block);
    }
    for (size_t i = 0; i < slots.size(); ++i)
      if ((slots[i] & ~(*known)[i]) != 0) {
        (*known)[i] |= slots[i];
        pending.insert(block);
      }
  };
  reach(0, arguments);
  while (!pending.empty()) {
    const uint32_t index = pending.extract(pending.begin()).value();
    const BasicBlock& block = flow.blocks()[index];
    Slots slots = *atStart[index];
    for (uint32_t bci = block.start; bci < block.end; bci = skipInstruction(code.bytes, bci)) {
      for (const uint32_t handler : block.handlers) reach(handler, std::span(slots).first(code.maxLocals));
      if (bci == probe) probed = slots;
      execute(decode(code.bytes, bci), pool, rule, slots);
    }
    for (const uint32_t successor : block.successors) reach(successor, slots);
  }
  return probed;
}

} // namespace hunch::bytecode
