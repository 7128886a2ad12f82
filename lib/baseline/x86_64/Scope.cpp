#include "baseline/x86_64/Scope.h"

#include "bytecode/Code.h"
#include "profile/MethodProfile.h"

namespace hunch::baseline {

Scope::Scope(runtime::MethodVersion& version, const runtime::MethodBody& body)
    : version(version), method(*version.method), body(body), profile(profile::MethodProfile::of(version)),
      code(body.code.bytes), blockNumbers_(code.size()) {
  for (uint32_t bci = 0; bci < code.size(); bci = instructions.back().next()) {
    const bytecode::Instruction& decoded = instructions.emplace_back(bytecode::decode(code, bci));
    if (bytecode::writesLocal(decoded.opcode))
      firstWrittenLocal = std::min<uint32_t>(firstWrittenLocal, decoded.operand);
    if (bytecode::isReturn(decoded.opcode)) ++continuation.forwardEdges;
    bytecode::forEachTarget(code, decoded, [&](uint32_t target) {
      if (blockNumbers_[target] == 0) {
        blocks_.emplace_back();
        blockNumbers_[target] = blocks_.size();
      }
      if (target > bci) {
        ++blockAt(target)->forwardEdges;
      } else {
        blockAt(target)->loopEnd = bci;
        hasLoop = true;
      }
    });
  }
  for (const bytecode::Instruction& each : instructions) {
    if (!bytecode::fallsThrough(each.opcode) || each.next() == code.size()) continue;
    if (Block* block = blockAt(each.next())) ++block->forwardEdges;
  }
}

const bytecode::Instruction* Scope::follower() {
  return blockAt(instruction().next()) ? nullptr : &instructions[index + 1];
}

} // namespace hunch::baseline
