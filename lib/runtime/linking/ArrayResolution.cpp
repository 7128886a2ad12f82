#include "runtime/linking/ArrayResolution.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "runtime/Engine.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Resolution.h"

namespace hunch::runtime {

using bytecode::Opcode;

Class* peekArrayClass(const Method& from, uint32_t bci) {
  const bytecode::Instruction instruction = bytecode::decode(from.code()->bytes, bci);
  if (instruction.opcode == Opcode::Newarray)
    return &from.holder->engine->arrayClass(bytecode::basicTypeOfArrayCode(instruction.operand));
  Class* named = peekClass(*from.revision, instruction.operand);
  return named && instruction.opcode == Opcode::Anewarray ? named->arrayClass.load() : named;
}

Class* resolveArrayClass(Thread& thread, Method& from, uint32_t bci) {
  if (Class* known = peekArrayClass(from, bci)) return known;
  const bytecode::Instruction instruction = bytecode::decode(from.code()->bytes, bci);
  Class* named = resolveClass(thread, *from.revision, instruction.operand);
  return named && instruction.opcode == Opcode::Anewarray ? arrayClassOf(thread, *named) : named;
}

} // namespace hunch::runtime
