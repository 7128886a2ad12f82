#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// The instructions from `i2l` to `i2s`.
class Conversions : Part {
public:
  using Part::Part;

  void compileConversion(Opcode opcode);
  /// Cuts the int on top down to `type`, if that is narrower.
  void narrowTop(BasicType type);

private:
  void convertToInteger(unsigned fromSlots, unsigned toSlots);
};

} // namespace hunch::baseline
