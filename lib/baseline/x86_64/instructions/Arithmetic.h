#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// The instructions from `iadd` to `lxor`.
class Arithmetic : Part {
public:
  using Part::Part;

  void compileArithmetic(Opcode opcode);
  /// Of the float or the double on top: clears it, or else flips it.
  void changeSignBit(unsigned slots, bool clears);

private:
  void compileIntegerOperation(Opcode operation, unsigned slots);
  void compileShift(Opcode operation, unsigned slots);
  void compileDivision(bool wantsRemainder, unsigned slots);
  void divideByConstant(int64_t divisor, bool wantsRemainder, unsigned slots);
  void compileFloatOperation(Opcode operation, unsigned slots);
  void compileNegation(BasicType type);
};

} // namespace hunch::baseline
