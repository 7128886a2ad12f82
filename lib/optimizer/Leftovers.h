#pragma once

#include "optimizer/Compilation.h"

namespace hunch::optimizer {

/// A call or an allocation that is still in the code.
struct Leftover {
  bool isCall;
  InliningPath path;
  std::string subject; ///< The callee or the class.
  std::string reason;
  InliningPath escape; ///< Where the object escapes, if that is known.
  double runs;         ///< While the method was profiled.
};

/// Says why each call and allocation of an optimized graph is left, but for those that hardly ever run.
std::vector<Leftover> explainLeftovers(const Compilation& compilation);

} // namespace hunch::optimizer
