#pragma once

#include "tiering/detectors/Detector.h"

#include <chrono>

namespace hunch::tiering {

/// HotSpot's way: thresholds on the counts of invocations and back edges.
class CounterDetector : public Detector {
public:
  using Clock = std::chrono::steady_clock;

  CounterDetector(const Flags& flags, MethodHistories& histories) : flags_(flags), histories_(histories) {}

  Heat judge(runtime::MethodVersion& version, const MethodHistory& history, Goal goal, double scale) const override;
  Counts untilReport(runtime::MethodVersion& version, const MethodHistory& history, Goal goal) const override;
  void collectionEnded() override { decay(Clock::now()); }

  /// Halves every invocation count, if the flags ask for that and it is time.
  void decay(Clock::time_point now);

protected:
  const Flags& flags_;

private:
  MethodHistories& histories_;
  Clock::time_point lastDecay_ = Clock::now();
};

} // namespace hunch::tiering
