#include "bytecode/StaticChecks.h"

#include "bytecode/BitSet.h"
#include "bytecode/StackEffect.h"

#include <charconv>
#include <fmt/core.h>

namespace hunch::bytecode {
namespace {

using enum Opcode;

// Each of these functions says what is wrong with an instruction, or returns nothing.

std::string wrongConstant(const Instruction& instruction, std::string_view wanted) {
  return fmt::format("needs {}, which constant {} is not", wanted, instruction.operand);
}

std::string ldcFault(const Instruction& instruction, const Code& code, const ClassFile& classFile) {
  const std::string_view descriptor = classFile.pool.loadableDescriptor(instruction.operand);
  if (descriptor.empty()) return wrongConstant(instruction, "a loadable constant");
  if (classFile.pool.tag(instruction.operand) == ConstantTag::Class && classFile.majorVersion < 49)
    return "of a class needs class file version 49";
  const bool twoSlots = slotCount(basicTypeOf(descriptor)) == 2;
  if (twoSlots == (Opcode{code.bytes[instruction.bci]} == Ldc2W)) return {};
  return twoSlots ? "of a long or a double must be ldc2_w" : "of a one-slot constant must not be ldc2_w";
}

std::string invokeFault(const Instruction& instruction, const Code& code, const ClassFile& classFile) {
  const Opcode opcode = instruction.opcode;
  const ConstantPool& pool = classFile.pool;
  const ConstantTag tag = pool.tag(instruction.operand);
  if (opcode == Invokedynamic) {
    if (tag != ConstantTag::InvokeDynamic) return wrongConstant(instruction, "a dynamic call site");
    if (readU2(&code.bytes[instruction.bci + 3]) != 0) return "must end in two zero bytes";
  } else if (opcode == Invokeinterface) {
    if (tag != ConstantTag::InterfaceMethodref) return wrongConstant(instruction, "an interface's method");
    if (code.bytes[instruction.bci + 4] != 0) return "must end in a zero byte";
  } else if (tag != ConstantTag::Methodref && (tag != ConstantTag::InterfaceMethodref || opcode == Invokevirtual)) {
    return wrongConstant(instruction, "a class's method");
  }
  const auto [name, descriptor] = pool.nameAndType(pool.second(instruction.operand));
  if (name.starts_with('<') && (opcode != Invokespecial || name != "<init>"))
    return fmt::format("cannot call {}", name);
  const unsigned slots = parameterSlotsOf(descriptor) + (opcode == Invokestatic || opcode == Invokedynamic ? 0 : 1);
  if (slots > kMaxParameterSlots) return "passes more than 255 slots of arguments";
  if (opcode == Invokeinterface && slots != static_cast<unsigned>(instruction.operand2))
    return fmt::format("counts {} slots of arguments, but passes {}", instruction.operand2, slots);
  return {};
}

std::string classFault(const Instruction& instruction, const ConstantPool& pool) {
  if (pool.tag(instruction.operand) != ConstantTag::Class) return wrongConstant(instruction, "a class");
  const size_t dimensions = pool.className(instruction.operand).find_first_not_of('[');
  if (instruction.opcode == New && dimensions != 0) return "cannot make an array";
  if (instruction.opcode == Anewarray && dimensions >= kMaxArrayDimensions) return "makes more than 255 dimensions";
  if (instruction.opcode == Multianewarray &&
      (instruction.operand2 == 0 || static_cast<size_t>(instruction.operand2) > dimensions))
    return fmt::format("makes {} dimensions of a type that has {}", instruction.operand2, dimensions);
  return {};
}

std::string localFault(const Instruction& instruction, const Code& code) {
  const unsigned needed =
      instruction.operand + (instruction.opcode == Ret ? 1 : slotCount(localKindOf(instruction.opcode)));
  if (needed <= code.maxLocals) return {};
  return fmt::format("uses local {}, but the method has {} locals", needed - 1, code.maxLocals);
}

std::string operandFault(const Instruction& instruction, const Code& code, const ClassFile& classFile) {
  const Opcode opcode = instruction.opcode;
  if (readsLocal(opcode) || writesLocal(opcode)) return localFault(instruction, code);
  if (isInvoke(opcode)) return invokeFault(instruction, code, classFile);
  switch (opcode) {
  case Ldc: return ldcFault(instruction, code, classFile);
  case Getstatic:
  case Putstatic:
  case Getfield:
  case Putfield:
    return classFile.pool.tag(instruction.operand) == ConstantTag::Fieldref ? ""
                                                                            : wrongConstant(instruction, "a field");
  case New:
  case Anewarray:
  case Multianewarray:
  case Checkcast:
  case Instanceof: return classFault(instruction, classFile.pool);
  case Newarray:
    if (instruction.operand >= arrayCodeOf(BasicType::Boolean) && instruction.operand <= arrayCodeOf(BasicType::Long))
      return {};
    return fmt::format("has the unknown element type {}", instruction.operand);
  case Jsr:
  case Ret:
    if (classFile.majorVersion >= 51) return "is not allowed from class file version 51 on";
    return opcode == Ret ? localFault(instruction, code) : "";
  default: return {};
  }
}

} // namespace

Error errorAt(const Instruction& instruction, std::string_view what) {
  // Sipush stands for every int literal.
  const std::string_view subject = instruction.opcode == Sipush ? "an int constant" : mnemonicOf(instruction.opcode);
  return {fmt::format("bci {}: {} {}", instruction.bci, subject, what)};
}

uint32_t bciOfError(std::string_view message) {
  constexpr std::string_view kPrefix = "bci ";
  HUNCH_CHECK(message.starts_with(kPrefix), message);
  uint32_t bci = 0;
  std::from_chars(message.begin() + kPrefix.size(), message.end(), bci);
  return bci;
}

Expected<std::vector<Instruction>> decodeAndCheck(const Code& code, const ClassFile& classFile) {
  auto instructions = decodeAll(code.bytes);
  if (!instructions) return instructions;
  BitSet boundaries(code.bytes.size() + 1);
  boundaries.set(code.bytes.size());
  for (const Instruction& instruction : *instructions) {
    boundaries.set(instruction.bci);
    if (const std::string fault = operandFault(instruction, code, classFile); !fault.empty())
      return errorAt(instruction, fault);
  }
  for (const ExceptionHandler& entry : code.handlers)
    for (const uint32_t bci : {entry.start, entry.end, entry.handler})
      if (!boundaries.test(bci))
        return Error{fmt::format("bci {}: the exception table points inside an instruction", bci)};
  return instructions;
}

} // namespace hunch::bytecode
