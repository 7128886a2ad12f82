#include "runtime/TailCalls.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Descriptor.h"
#include "bytecode/Instruction.h"
#include "runtime/classes/Class.h"

#include <algorithm>

namespace hunch::runtime {

namespace {

/// javac ends each arm of `return c ? f() : g()` with a jump to the one return.
bool leadsToReturn(std::span<const uint8_t> code, uint32_t bci) {
  while (true) {
    const bytecode::Instruction next = bytecode::decode(code, bci);
    const bool jumpsForward = next.opcode == bytecode::Opcode::Goto && std::cmp_greater(next.operand, bci);
    if (!jumpsForward) return bytecode::isReturn(next.opcode);
    bci = next.operand;
  }
}

/// A return cuts an int down to a narrower result type, which takes a frame to do.
bool returnsUnchanged(BasicType given, BasicType returned) {
  using enum BasicType;
  const bool isNarrow = given == Boolean || given == Byte || given == Char || given == Short;
  return given == returned || returned == Void || (returned == Int && isNarrow);
}

} // namespace

bool isTailCall(const Method& from, uint32_t bci, const Method* callee) {
  if (!from.makesTailCalls || (callee && callee->isCallerSensitive)) return false;
  const bytecode::Code& code = *from.code();
  const bytecode::Instruction call = bytecode::decode(code.bytes, bci);
  const std::string_view result = bytecode::resultDescriptorOf(from.revision->file->pool.descriptorOf(call.operand));
  return leadsToReturn(code.bytes, call.next()) && returnsUnchanged(bytecode::basicTypeOf(result), from.resultType) &&
         std::ranges::none_of(code.handlers, [bci](const auto& handler) { return handler.covers(bci); });
}

} // namespace hunch::runtime
