#include "tiering/detectors/SamplingDetector.h"

#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/FrameWalker.h"
#include "support/Flags.h"

namespace hunch::tiering {

namespace {

/// Fewer back edges than this to a call, and the next call is never far off.
constexpr uint64_t kShortLoopIterations = 2500;

} // namespace

SamplingDetector::SamplingDetector(runtime::Engine& engine, MethodHistories& histories)
    : engine_(engine), histories_(histories),
      sampler_(engine, std::chrono::microseconds(engine.flags().SamplingIntervalMicros),
               [this](const runtime::FrameWalker& top) { sample(top); }) {}

void SamplingDetector::sample(const runtime::FrameWalker& top) {
  if (top.code()) return;
  runtime::MethodVersion& version = top.interpreted().version->whole();
  histories_.update(version, [](MethodHistory& history) { ++history.samples; });
  profile::MethodProfile::of(version).reportSoon();
}

Heat SamplingDetector::judge(runtime::MethodVersion& version, const MethodHistory& history, Goal goal,
                             double scale) const {
  const Flags& flags = engine_.flags();
  const double needed = flags.Tier3SampleThreshold + (goal == Goal::Optimizer ? flags.Tier4SampleThreshold * scale : 0);
  const auto [invocations, backEdges] = unspentCounts(version, history);
  const bool isHot = history.samples >= needed;
  return {.isMethodHot = isHot || (flags.mode == ExecutionMode::Compile && history.retirements == 0),
          .isLoopHot = isHot,
          .hasShortLoops = backEdges < invocations * kShortLoopIterations};
}

Counts SamplingDetector::untilReport(runtime::MethodVersion& version, const MethodHistory& history, Goal goal) const {
  const uint64_t distance = judge(version, history, goal, 1).isLoopHot ? kReportInterval : kNever;
  return {distance, distance};
}

} // namespace hunch::tiering
