#pragma once

#include "tiering/detectors/Detector.h"
#include "tiering/detectors/StackSampler.h"

namespace hunch::tiering {

/// Calls hot what it keeps finding on top of the threads' stacks.
class SamplingDetector final : public Detector {
public:
  SamplingDetector(runtime::Engine& engine, MethodHistories& histories);

  Heat judge(runtime::MethodVersion& version, const MethodHistory& history, Goal goal, double scale) const override;
  Counts untilReport(runtime::MethodVersion& version, const MethodHistory& history, Goal goal) const override;

private:
  void sample(const runtime::FrameWalker& top);

  runtime::Engine& engine_;
  MethodHistories& histories_;
  StackSampler sampler_;
};

} // namespace hunch::tiering
