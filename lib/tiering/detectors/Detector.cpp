#include "tiering/detectors/Detector.h"

#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "support/Flags.h"
#include "tiering/detectors/SamplingDetector.h"
#include "tiering/detectors/TraceDetector.h"

namespace hunch::tiering {

std::unique_ptr<Detector> createDetector(runtime::Engine& engine, MethodHistories& histories) {
  switch (engine.flags().HotSpotDetection) {
  case Detection::Sampling: return std::make_unique<SamplingDetector>(engine, histories);
  case Detection::Traces: return std::make_unique<TraceDetector>(engine.flags(), histories);
  default: return std::make_unique<CounterDetector>(engine.flags(), histories);
  }
}

Counts unspentCounts(runtime::MethodVersion& version, const MethodHistory& history) {
  // Threads race on the counters, so one may step back.
  const auto since = [](uint64_t count, uint64_t spent) { return count - std::min(count, spent); };
  const profile::MethodProfile& profile = profile::MethodProfile::of(version);
  return {since(profile.invocations.count, history.spent.invocations),
          since(profile.backEdges.count, history.spent.backEdges)};
}

} // namespace hunch::tiering
