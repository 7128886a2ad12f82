#pragma once

#include "bytecode/ClassFile.h"
#include "bytecode/Instruction.h"

namespace hunch::bytecode {

/// Decodes a method's code and checks all that needs no data flow (JVMS 4.9.1): the encoding, every operand, and that
/// targets and handlers fall on instructions.
Expected<std::vector<Instruction>> decodeAndCheck(const Code& code, const ClassFile& classFile);

/// The error "bci N: MNEMONIC WHAT".
Error errorAt(const Instruction& instruction, std::string_view what);

/// The N of such a message. Every error about a method's code starts with "bci N:".
uint32_t bciOfError(std::string_view message);

} // namespace hunch::bytecode
