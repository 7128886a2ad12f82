#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// Puts an intrinsic or the code of a small method in place of a call.
class Inliner : Part {
public:
  using Part::Part;

  /// Tries an intrinsic, and then inlining. If that fails, there is no trace of it.
  bool replaceCall(Method& target, bool dispatches);

private:
  bool mayInline(const Method& callee);
  bool tryInline(Method& callee);
};

} // namespace hunch::baseline
