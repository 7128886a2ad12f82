#include "bytecode/Receivers.h"

#include "bytecode/ClassFile.h"
#include "bytecode/StackEffect.h"
#include <map>

namespace hunch::bytecode {

Receivers findReceivers(const Code& code, const ConstantPool& pool) {
  Receivers found{.mayRepeat = !code.handlers.empty()};
  std::vector<Instruction> instructions;
  std::vector<bool> isTarget(code.bytes.size());
  for (const ExceptionHandler& handler : code.handlers) isTarget[handler.handler] = true;
  for (uint32_t bci = 0; bci < code.bytes.size(); bci = instructions.back().next()) {
    const Instruction& instruction = instructions.emplace_back(decode(code.bytes, bci));
    found.writesFirstLocal |= writesLocal(instruction.opcode) && instruction.operand == 0;
    forEachTarget(code.bytes, instruction, [&](uint32_t target) {
      isTarget[target] = true;
      found.mayRepeat |= target <= bci;
    });
  }

  // The top slots of the operand stack, as far down as they are known.
  std::vector<std::optional<uint32_t>> top;
  const auto pop = [&](size_t slots) {
    if (top.size() < slots) top.insert(top.begin(), slots - top.size(), std::nullopt);
    top.resize(top.size() - slots);
  };
  for (const Instruction& instruction : instructions) {
    const Opcode opcode = instruction.opcode;
    if (isTarget[instruction.bci]) top.clear();
    if (isShuffle(opcode)) {
      pop(shuffleOf(opcode).taken);
      top.resize(top.size() + shuffleOf(opcode).result.size());
      continue;
    }
    const StackEffect effect(instruction, pool);
    const size_t popped = effect.poppedSlots();
    if (opcode == Opcode::Putfield ||
        (isInvoke(opcode) && opcode != Opcode::Invokestatic && opcode != Opcode::Invokedynamic))
      found.uses.push_back({instruction, popped <= top.size() ? top[top.size() - popped] : std::nullopt});
    pop(popped);
    top.resize(top.size() + effect.pushedSlots());
    if (opcode == Opcode::Aload) top.back() = instruction.operand;
  }
  return found;
}

std::vector<std::string_view> findFieldsStoredOnce(const Code& constructor, const ClassFile& file) {
  constexpr size_t kLongestConstructor = 1000;
  if (constructor.bytes.size() > kLongestConstructor) return {};
  const Receivers receivers = findReceivers(constructor, file.pool);
  if (receivers.mayRepeat || receivers.writesFirstLocal) return {};
  std::map<std::string_view, bool> isStoredOnce;
  for (const auto& [instruction, local] : receivers.uses) {
    const MemberRef member = file.pool.memberRef(instruction.operand);
    // Another constructor of the class may have stored any of them already.
    if (member.name == "<init>" && member.className == file.name) return {};
    if (instruction.opcode != Opcode::Putfield) continue;
    const auto [entry, isFirst] = isStoredOnce.try_emplace(member.name);
    entry->second = isFirst && local == 0U;
  }
  std::vector<std::string_view> names;
  for (const auto& [name, isOnce] : isStoredOnce)
    if (isOnce) names.push_back(name);
  return names;
}

} // namespace hunch::bytecode
