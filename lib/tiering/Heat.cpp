#include "tiering/Heat.h"

#include "profile/MethodProfile.h"
#include "support/Flags.h"

#include <algorithm>

namespace hunch::tiering {

namespace {

/// A method that has lost its code is known to be hot, and needs only enough runs to show what has changed.
constexpr uint64_t kRewarmingDivisor = 4;

constexpr uint64_t kShortLoopDivisor = 16;

constexpr uint64_t kInvocationsBetweenReports = 512;
constexpr uint64_t kBackEdgesBetweenReports = 256;

uint64_t until(uint64_t threshold, uint64_t count, uint64_t interval) {
  return count < threshold ? std::min(threshold - count, interval) : interval;
}

} // namespace

Heat::Heat(const Flags& flags, const profile::MethodProfile& profile, const CompileHistory& history)
    : invocations_(profile.invocations.count - history.invocationsBefore),
      backEdges_(profile.backEdges.count - history.backEdgesBefore), invocationThreshold_(flags.CompileThreshold),
      backEdgeThreshold_(flags.BackEdgeThreshold) {
  if (history.retirements > 0) {
    invocationThreshold_ /= kRewarmingDivisor;
    backEdgeThreshold_ /= kRewarmingDivisor;
  }
  // Code compiled with no profile traps at almost everything that it meets, so each new try waits longer.
  if (flags.mode == ExecutionMode::Compile)
    invocationThreshold_ = std::min(invocationThreshold_, uint64_t{1} << (2 * std::min(history.retirements, 16U)));
}

bool Heat::isMethodHot() const { return invocations_ >= invocationThreshold_ || (invocations_ >= 2 && isLoopHot()); }

bool Heat::deservesOsr() const {
  // Short loops in a method that is called often are better served by compiling the method.
  return isLoopHot() && backEdges_ >= invocations_ * (backEdgeThreshold_ / kShortLoopDivisor);
}

uint64_t Heat::invocationsUntilReport() const {
  return until(invocationThreshold_, invocations_, kInvocationsBetweenReports);
}

uint64_t Heat::backEdgesUntilReport() const { return until(backEdgeThreshold_, backEdges_, kBackEdgesBetweenReports); }

} // namespace hunch::tiering
