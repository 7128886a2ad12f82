#pragma once

#include "optimizer/build/Builder.h"

namespace hunch::optimizer {

struct CallSiteFacts {
  uint64_t count;   ///< Calls of this target that the profile saw here.
  double frequency; ///< The same, for each run of the compilation's root.
  unsigned depth;
  unsigned recursion;  ///< Activations of the target that are being parsed.
  size_t frameBytes;   ///< The interpreter frames that a trap in the caller builds, above the root's.
  bool passesConstant; ///< As its receiver or any argument.
  bool passesLambda;   ///< One of a known class, which the target is likely to call.
  bool fixesOperand;   ///< The target computes on floating-point numbers alone, and one of them is a constant.
};

InliningVerdict decideInlining(Builder& builder, runtime::MethodVersion& version, const CallSiteFacts& site);

/// Warns if a call of a @ForceInline method met one of the bounds on that wish, and so stayed a call.
void warnOfForcedCallsLeft(const Compilation& compilation);

/// Learns from a graph that has been built and cleaned up. Returns whether building it again would inline better.
bool reviseInliningPlan(Compilation& compilation);

} // namespace hunch::optimizer
