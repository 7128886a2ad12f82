#pragma once

#include "baseline/x86_64/Unit.h"
#include "codegen/Intrinsics.h"

namespace hunch::baseline {

/// The library methods that get special code.
class IntrinsicCompiler : Part {
public:
  using Part::Part;

  /// Returns false, having done nothing, for what is better left to the method itself.
  bool compileIntrinsic(const codegen::Intrinsic& intrinsic, const Method& target);

private:
  bool compileMath(const codegen::Intrinsic& intrinsic, const Method& target);
  void compileRawAccess(const codegen::Intrinsic& intrinsic, const Method& target);
  void exchange(const Memory& memory, const Method& target, const Reg64& expected, const Reg64& desired);
};

} // namespace hunch::baseline
