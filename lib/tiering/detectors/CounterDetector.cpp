#include "tiering/detectors/CounterDetector.h"

#include "profile/MethodProfile.h"
#include "runtime/classes/Method.h"
#include "support/Flags.h"

#include <algorithm>

namespace hunch::tiering {

namespace {

/// A method that has lost its code is known to be hot, and needs only enough runs to show what has changed.
constexpr double kRewarmingFactor = 0.25;
/// A loop is short if this many calls would not make it hot.
constexpr uint64_t kShortLoopCalls = 16;
/// A language's helper runs many times for each run of its caller, whose code will take it in. So the caller goes
/// first.
constexpr uint64_t kHelperPatience = 100;

struct Thresholds {
  uint64_t invocations;
  uint64_t minInvocations;
  uint64_t total;
  uint64_t backEdges;
};

Thresholds thresholdsOf(const Flags& flags, const runtime::Method& method, const MethodHistory& history, Goal goal) {
  const double rewarming = history.retirements > 0 ? kRewarmingFactor : 1;
  const double factor = goal == Goal::Optimizer ? rewarming : flags.TieredCompilation ? flags.Tier3ThresholdScaling : 1;
  const auto make = [factor](auto... thresholds) { return Thresholds{static_cast<uint64_t>(thresholds * factor)...}; };
  Thresholds thresholds =
      !flags.TieredCompilation ? make(flags.CompileThreshold, 0, flags.CompileThreshold, flags.BackEdgeThreshold)
      : goal == Goal::Baseline ? make(flags.Tier3InvocationThreshold, flags.Tier3MinInvocationThreshold,
                                      flags.Tier3CompileThreshold, flags.Tier3BackEdgeThreshold)
                               : make(flags.Tier4InvocationThreshold, flags.Tier4MinInvocationThreshold,
                                      flags.Tier4CompileThreshold, flags.Tier4BackEdgeThreshold);
  if (method.isLanguageHelper && goal == Goal::Optimizer && flags.TieredCompilation) {
    thresholds.invocations *= kHelperPatience;
    thresholds.total *= kHelperPatience;
  }
  if (flags.mode == ExecutionMode::Compile) {
    // Code compiled with no profile traps at almost everything that it meets, so each new try waits longer.
    const uint32_t tries = goal == Goal::Optimizer ? std::min(history.retirements, 16U) : 0;
    thresholds.invocations = std::min(thresholds.invocations, uint64_t{1} << (2 * tries));
  }
  return thresholds;
}

/// The optimizer needs a profile, so only what was profiled counts for it.
Counts countsOf(const Flags& flags, runtime::MethodVersion& version, const MethodHistory& history, Goal goal) {
  if (goal == Goal::Optimizer || !flags.TieredCompilation) return unspentCounts(version, history);
  const profile::MethodProfile& profile = profile::MethodProfile::of(version);
  return {profile.invocations.count + profile.unprofiledInvocations.count,
          profile.backEdges.count + profile.unprofiledBackEdges.count};
}

} // namespace

Heat CounterDetector::judge(runtime::MethodVersion& version, const MethodHistory& history, Goal goal,
                            double scale) const {
  const Thresholds thresholds = thresholdsOf(flags_, *version.method, history, goal);
  const auto [invocations, backEdges] = countsOf(flags_, version, history, goal);
  const auto reaches = [scale](uint64_t count, uint64_t threshold) {
    return static_cast<double>(count) >= static_cast<double>(threshold) * scale;
  };
  return {
      .isMethodHot =
          reaches(invocations, thresholds.invocations) ||
          (reaches(invocations, thresholds.minInvocations) && reaches(invocations + backEdges, thresholds.total)),
      .isLoopHot = reaches(backEdges, thresholds.backEdges),
      .hasShortLoops = backEdges < invocations * (thresholds.backEdges / kShortLoopCalls),
  };
}

Counts CounterDetector::untilReport(runtime::MethodVersion& version, const MethodHistory& history, Goal goal) const {
  const Thresholds thresholds = thresholdsOf(flags_, *version.method, history, goal);
  const auto [invocations, backEdges] = countsOf(flags_, version, history, goal);
  const auto until = [](uint64_t threshold, uint64_t count, uint64_t otherwise) {
    return count < threshold ? threshold - count : otherwise;
  };
  // Each counter may cover half of the way to the total, so that neither passes it unseen.
  const uint64_t halfway =
      invocations < thresholds.minInvocations ? kNever : (until(thresholds.total, invocations + backEdges, 0) + 1) / 2;
  const uint64_t forTotal = halfway != 0 ? halfway : kReportInterval;
  return {std::min({until(thresholds.invocations, invocations, kReportInterval),
                    until(thresholds.minInvocations, invocations, kNever), forTotal}),
          std::min(until(thresholds.backEdges, backEdges, kReportInterval), forTotal)};
}

void CounterDetector::decay(Clock::time_point now) {
  if (flags_.TieredCompilation || !flags_.UseCounterDecay) return;
  if (now - lastDecay_ < std::chrono::seconds(flags_.CounterHalfLifeTime)) return;
  lastDecay_ = now;
  // The profile keeps its own count, to which those of its instructions are in proportion.
  histories_.updateAll([](runtime::MethodVersion& version, MethodHistory& history) {
    history.spent.invocations += (unspentCounts(version, history).invocations + 1) / 2;
  });
}

} // namespace hunch::tiering
