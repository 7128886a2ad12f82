#pragma once

#include "profile/MethodProfile.h"
#include "tiering/detectors/CounterDetector.h"

namespace hunch::tiering {

/// A tracing JIT's way. When a loop head or a method's entry gets hot, it records the next path from there to a loop
/// head or the entry, through the methods that it calls. The optimizer is shown the recorded paths alone, so each
/// branch off them becomes a trap. Those exits are counted, and from a hot one the next path is recorded too.
///
/// A path is the difference between the profiles before and after it, so recording costs the lower tiers nothing.
class TraceDetector final : public CounterDetector {
public:
  using CounterDetector::CounterDetector;

  void observe(runtime::MethodVersion& version) override;
  Counts untilReport(runtime::MethodVersion& version, const MethodHistory& history, Goal goal) const override;
  bool prepareToOptimize(runtime::MethodVersion& version) override;
  bool toleratesExit(const deopt::Deoptimization& event) override;
  void forgetDyingClasses() override;

private:
  struct Trace {
    /// While a path is being recorded: the profiles as they were at its start.
    std::vector<std::pair<runtime::MethodVersion*, profile::ProfileSnapshot>> before;
    bool hasNewPath = false;
    uint32_t exits = 0;
    uint32_t extensions = 0;
  };

  static void startRecording(runtime::MethodVersion& root, Trace& trace);

  mutable std::mutex mutex_;
  std::unordered_map<const runtime::MethodVersion*, Trace> traces_;
};

} // namespace hunch::tiering
