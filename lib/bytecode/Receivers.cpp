#include "bytecode/Receivers.h"

#include "bytecode/ClassFile.h"
#include "bytecode/StackEffect.h"
#include <map>

namespace hunch::bytecode {

namespace {

/// For the top slots of the operand stack, as far down as they are known, the local that each was loaded from.
using Top = std::vector<std::optional<uint32_t>>;

void pop(Top& top, size_t slots) { top.resize(top.size() - std::min(slots, top.size())); }

/// Keeps what two paths agree on.
void merge(std::optional<Top>& into, const Top& other) {
  if (!into) into = other;
  if (into->size() > other.size()) into->erase(into->begin(), into->end() - std::ssize(other));
  for (size_t depth = 1; depth <= into->size(); ++depth)
    if ((*into)[into->size() - depth] != other[other.size() - depth]) (*into)[into->size() - depth].reset();
}

} // namespace

Receivers findReceivers(const Code& code, const ConstantPool& pool) {
  Receivers found;
  std::vector<Instruction> instructions;
  std::map<uint32_t, std::optional<Top>> atTarget;
  // From the target of each backward branch to the last such branch. Every cycle lies within these.
  std::map<uint32_t, uint32_t> loops;
  for (const ExceptionHandler& handler : code.handlers) atTarget[handler.handler] = Top();
  for (uint32_t bci = 0; bci < code.bytes.size(); bci = instructions.back().next()) {
    const Instruction& instruction = instructions.emplace_back(decode(code.bytes, bci));
    found.writesFirstLocal |= writesLocal(instruction.opcode) && instruction.operand == 0;
    forEachTarget(code.bytes, instruction, [&](uint32_t target) {
      if (target > bci) return;
      atTarget[target] = Top();
      loops[target] = bci;
    });
  }

  Top top;
  bool fallsHere = true;
  uint32_t repeatsBefore = code.handlers.empty() ? 0 : code.bytes.size();
  for (const Instruction& instruction : instructions) {
    const Opcode opcode = instruction.opcode;
    if (const auto loop = loops.find(instruction.bci); loop != loops.end())
      repeatsBefore = std::max(repeatsBefore, loop->second + 1);
    const auto target = atTarget.find(instruction.bci);
    if (target != atTarget.end() && fallsHere) merge(target->second, top);
    if (target != atTarget.end() || !fallsHere) top = target != atTarget.end() ? target->second.value_or(Top()) : Top();
    fallsHere = fallsThrough(opcode);
    if (isShuffle(opcode)) {
      pop(top, shuffleOf(opcode).taken);
      top.resize(top.size() + shuffleOf(opcode).result.size());
      continue;
    }
    const StackEffect effect(instruction, pool);
    const size_t popped = effect.poppedSlots();
    if (opcode == Opcode::Putfield ||
        (isInvoke(opcode) && opcode != Opcode::Invokestatic && opcode != Opcode::Invokedynamic))
      found.uses.push_back({instruction, popped <= top.size() ? top[top.size() - popped] : std::nullopt,
                            instruction.bci < repeatsBefore});
    pop(top, popped);
    top.resize(top.size() + effect.pushedSlots());
    if (opcode == Opcode::Aload) top.back() = instruction.operand;
    // Only a few slots are carried along a branch, which keeps this linear.
    constexpr ptrdiff_t kMostCarried = 16;
    forEachTarget(code.bytes, instruction, [&](uint32_t next) {
      if (next > instruction.bci)
        merge(atTarget[next], Top(top.end() - std::min(kMostCarried, std::ssize(top)), top.end()));
    });
  }
  return found;
}

std::vector<std::string_view> findFieldsStoredOnce(const Code& constructor, const ClassFile& file) {
  constexpr size_t kLongestConstructor = 1000;
  if (constructor.bytes.size() > kLongestConstructor) return {};
  const Receivers receivers = findReceivers(constructor, file.pool);
  if (receivers.writesFirstLocal) return {};
  std::map<std::string_view, bool> isStoredOnce;
  for (const auto& [instruction, local, mayRepeat] : receivers.uses) {
    const MemberRef member = file.pool.memberRef(instruction.operand);
    // Another constructor of the class may have stored any of them already.
    if (member.name == "<init>" && member.className == file.name) return {};
    if (instruction.opcode != Opcode::Putfield) continue;
    const auto [entry, isFirst] = isStoredOnce.try_emplace(member.name);
    entry->second = isFirst && local == 0U && !mayRepeat;
  }
  std::vector<std::string_view> names;
  for (const auto& [name, isOnce] : isStoredOnce)
    if (isOnce) names.push_back(name);
  return names;
}

} // namespace hunch::bytecode
