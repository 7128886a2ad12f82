#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// Comparisons, conditional branches and switches.
class Branches : Part {
public:
  using Part::Part;

  void compileBranch(Opcode opcode);
  // These two take an `if` that follows along with them.
  void compileLongComparison();
  void compileFloatComparison(unsigned slots, bool isUnorderedGreater);
  void compileSwitch();

private:
  void branch(Condition taken);
  void compareIntegers(unsigned slots, unsigned width);
};

} // namespace hunch::baseline
