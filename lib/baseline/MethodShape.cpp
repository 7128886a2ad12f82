#include "baseline/MethodShape.h"

#include "bytecode/ClassFile.h"
#include "runtime/NumberConstant.h"
#include "runtime/linking/ArrayResolution.h"
#include "runtime/linking/Resolution.h"

namespace hunch::baseline {

using bytecode::Instruction;
using enum bytecode::Opcode;

namespace {

bool isConstant(const runtime::Method& method, const Instruction& instruction) {
  return instruction.opcode == AconstNull || runtime::numberConstantOf(instruction, method.revision->file->pool);
}

} // namespace

bool isTrivial(const runtime::Method& method) {
  constexpr size_t kSetterBytes = 6;
  const std::span<const uint8_t> code = method.code()->bytes;
  if (code.size() > kSetterBytes || method.flags.isSynchronized() || method.specializations) return false;
  for (uint32_t bci = 0; bci < code.size();) {
    const Instruction instruction = bytecode::decode(code, bci);
    const bytecode::Opcode opcode = instruction.opcode;
    const bool isMove = opcode == Getfield || opcode == Putfield || (opcode >= Iload && opcode <= Aload);
    if (!isMove && !bytecode::isReturn(opcode) && !isConstant(method, instruction)) return false;
    bci = instruction.next();
  }
  return true;
}

bool isLinked(const runtime::Method& method, uint32_t bci) {
  const Instruction instruction = bytecode::decode(method.code()->bytes, bci);
  if (bytecode::isInvoke(instruction.opcode)) return runtime::peekCall(method, bci) != nullptr;
  switch (instruction.opcode) {
  case Ldc: return isConstant(method, instruction) || runtime::peekConstant(*method.revision, instruction.operand);
  case Getstatic:
  case Putstatic:
  case Getfield:
  case Putfield: return runtime::peekField(method, instruction.opcode, instruction.operand) != nullptr;
  case New:
  case Checkcast:
  case Instanceof: return runtime::peekClass(*method.revision, instruction.operand) != nullptr;
  case Anewarray:
  case Multianewarray: return runtime::peekArrayClass(method, bci) != nullptr;
  default: return true;
  }
}

} // namespace hunch::baseline
