#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// Allocation and type tests.
class Objects : Part {
public:
  using Part::Part;

  void compileNew();
  void compileNewArray();
  void compileNewMultiArray();
  void compileTypeTest(bool isCast);
  /// Sets the zero flag if the object, which is not null, is of this type.
  void testSubtype(const Reg64& object, const Class& type);
};

} // namespace hunch::baseline
