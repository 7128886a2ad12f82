#include "bytecode/flow/StackDepths.h"

#include "bytecode/StackEffect.h"

#include <algorithm>
#include <utility>

namespace hunch::bytecode {

std::vector<int> findStackDepths(const Code& code, const ConstantPool& pool) {
  std::vector<int> depths(code.bytes.size() + 1, -1);
  std::vector<std::pair<uint32_t, int>> worklist;
  worklist.reserve(code.handlers.size() + 1);
  for (const ExceptionHandler& entry : code.handlers) worklist.emplace_back(entry.handler, 1);
  worklist.emplace_back(0, 0);
  while (!worklist.empty()) {
    const auto [bci, before] = worklist.back();
    worklist.pop_back();
    const int earlier = std::exchange(depths[bci], std::max(depths[bci], before));
    if (bci == code.bytes.size() || earlier >= 0) continue;
    const Instruction instruction = decode(code.bytes, bci);
    const auto depthAfter = [&](size_t popped, size_t pushed) {
      return std::max(before - static_cast<int>(popped), 0) + static_cast<int>(pushed);
    };
    int after = 0;
    if (isShuffle(instruction.opcode)) {
      const StackShuffle shuffle = shuffleOf(instruction.opcode);
      after = depthAfter(shuffle.taken, shuffle.result.size());
    } else {
      const StackEffect effect(instruction, pool);
      after = depthAfter(effect.poppedSlots(), effect.pushedSlots());
    }
    forEachTarget(code.bytes, instruction, [&](uint32_t target) { worklist.emplace_back(target, after); });
    if (fallsThrough(instruction.opcode))
      worklist.emplace_back(instruction.next(), instruction.opcode == Opcode::Jsr ? before : after);
  }
  return depths;
}

} // namespace hunch::bytecode
