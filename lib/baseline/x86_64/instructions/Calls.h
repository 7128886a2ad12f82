#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// The invoke instructions.
class Calls : Part {
public:
  using Part::Part;

  void compileCall();

private:
  void passArguments(const Method& target, size_t first);
};

} // namespace hunch::baseline
