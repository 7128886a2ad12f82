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
  bool isOnNewObject;  ///< Its receiver is allocated in this graph, and would escape through a call.
  bool fixesOperand;   ///< The target computes on floating-point numbers alone, and one of them is a constant.
  bool isInGuest;      ///< The caller is a part of an interpreter that is being folded.
};

/// What rules out inlining the call however hot it is, if anything does.
std::optional<InliningReason> findRefusal(Builder& builder, const runtime::MethodVersion& version,
                                          const CallSiteFacts& site);

/// For a call that nothing rules out.
InliningVerdict decideInlining(Builder& builder, runtime::MethodVersion& version, const CallSiteFacts& site);

/// Warns if a call of a @ForceInline method met one of the bounds on that wish, and so stayed a call.
void warnOfForcedCallsLeft(const Compilation& compilation);

/// Learns from a graph that has been built and cleaned up. Returns whether building it again would inline better.
bool reviseInliningPlan(Compilation& compilation);

} // namespace hunch::optimizer
