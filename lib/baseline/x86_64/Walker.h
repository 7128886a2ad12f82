#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// Goes through the instructions of the current scope, and gives each to the part that compiles it.
class Walker : Part {
public:
  using Part::Part;

  void compileScope();

private:
  void compileInstruction(const Instruction& instruction);
  void compileConstant(const Instruction& instruction);
  void compileLoad(uint32_t local, BasicType type);
  void compileStore(uint32_t local, unsigned slots);
  void compileShuffle(Opcode opcode);
};

} // namespace hunch::baseline
