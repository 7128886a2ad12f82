#pragma once

#include "optimizer/Builder.h"

namespace hunch::optimizer {

struct CallSiteFacts {
  uint64_t count;   ///< Calls of this target that the profile saw here.
  double frequency; ///< The same, for each run of the compilation's root.
  unsigned depth;
  unsigned recursion; ///< Activations of the target that are being parsed.
  size_t frameBytes;  ///< The interpreter frames that a trap in the caller builds, above the root's.
};

struct InliningVerdict {
  bool inlines;
  std::string_view reason;
};

InliningVerdict decideInlining(Builder& builder, runtime::Method& target, const CallSiteFacts& site);

} // namespace hunch::optimizer
