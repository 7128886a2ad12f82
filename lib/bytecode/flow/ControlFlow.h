#pragma once

#include "bytecode/Instruction.h"
#include "bytecode/MethodFlow.h"

namespace hunch::bytecode {

/// The basic blocks of a method.
struct ControlFlow {
  std::vector<BasicBlock> blocks;
  std::vector<uint32_t> handlerLists;     ///< What BasicBlock::handlers points into.
  std::vector<uint32_t> firstInstruction; ///< Of each block, and then the number of instructions.

  uint32_t blockIndexAt(uint32_t bci) const;

  std::span<const Instruction> instructionsOf(uint32_t block, std::span<const Instruction> all) const {
    return all.subspan(firstInstruction[block], firstInstruction[block + 1] - firstInstruction[block]);
  }
};

/// Needs the result of decodeAndCheck. A block that falls off the end of the code has no successor there.
Expected<ControlFlow> buildControlFlow(const Code& code, std::span<const Instruction> instructions);

} // namespace hunch::bytecode
