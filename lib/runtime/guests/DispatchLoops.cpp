#include "runtime/guests/DispatchLoops.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Instruction.h"
#include "runtime/classes/Class.h"

#include "runtime/classes/Metadata.h"
#include <set>

namespace hunch::runtime {

using bytecode::Instruction;

namespace {

std::vector<Instruction> instructionsOf(const Method& method) {
  auto decoded = bytecode::decodeAll(method.code()->bytes);
  return decoded ? std::move(*decoded) : std::vector<Instruction>();
}

bool callsMergePoint(const Instruction& instruction, const bytecode::ConstantPool& pool) {
  if (instruction.opcode != bytecode::Opcode::Invokestatic ||
      pool.tag(instruction.operand) != bytecode::ConstantTag::Methodref)
    return false;
  const bytecode::MemberRef callee = pool.memberRef(instruction.operand);
  return callee.name == "mergePoint" && callee.className == "hunch/Speculation";
}

} // namespace

const DispatchLoops* findDispatchLoops(const Method& method) {
  std::vector<uint32_t> calls;
  std::set<uint32_t> heads;
  for (const Instruction& instruction : instructionsOf(method)) {
    if (callsMergePoint(instruction, method.revision->file->pool)) calls.push_back(instruction.bci);
    bytecode::forEachTarget(method.code()->bytes, instruction, [&](uint32_t target) {
      if (std::ranges::lower_bound(calls, target) != calls.end()) heads.insert(target);
    });
  }
  if (calls.empty()) return nullptr;
  return method.holder->metadata().create<DispatchLoops>(std::move(calls), std::vector(heads.begin(), heads.end()));
}

bool hasLoop(const Method& method) {
  bool found = false;
  for (const Instruction& instruction : instructionsOf(method))
    bytecode::forEachTarget(method.code()->bytes, instruction,
                            [&](uint32_t target) { found |= target <= instruction.bci; });
  return found;
}

} // namespace hunch::runtime
