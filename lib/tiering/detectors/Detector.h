#pragma once

#include "tiering/policy/MethodHistory.h"
#include "tiering/policy/Policy.h"

#include <memory>

namespace hunch::deopt {
struct Deoptimization;
}

namespace hunch::runtime {
class Engine;
}

namespace hunch::tiering {

/// The compiler that a method may be hot enough for.
enum class Goal : uint8_t { Baseline, Optimizer };

/// Finds hot code. The tiers ask it whenever a method's counter reports, and it says when that is to be next. Any
/// thread may call it.
class Detector {
public:
  /// As a distance to the next report.
  static constexpr uint64_t kNever = UINT64_MAX / 2;
  /// The distance between the reports of a method that is waiting for something.
  static constexpr uint64_t kReportInterval = 1024;

  virtual ~Detector() = default;

  /// The method has reported, and is about to be judged.
  virtual void observe(runtime::MethodVersion& version) {}
  /// `scale` is 1, or more while the goal's queue is long.
  virtual Heat judge(runtime::MethodVersion& version, const MethodHistory& history, Goal goal, double scale) const = 0;
  /// How many more events of each kind may pass before the verdict could change.
  virtual Counts untilReport(runtime::MethodVersion& version, const MethodHistory& history, Goal goal) const = 0;

  /// Says whether the method may go to the optimizer now. If not, it is asked again at the next report.
  virtual bool prepareToOptimize(runtime::MethodVersion& version) { return true; }
  /// Says whether the code stays in use although a bet of it was lost. Must not reach a safepoint.
  virtual bool toleratesExit(const deopt::Deoptimization& event) { return false; }

  /// The world is stopped.
  virtual void collectionEnded() {}
  virtual void forgetDyingClasses() {}
};

/// The one that -XX:HotSpotDetection names. Its destructor may wait for a thread, so its caller must not be Running.
std::unique_ptr<Detector> createDetector(runtime::Engine& engine, MethodHistories& histories);

/// The profile's counters, less what is spent.
Counts unspentCounts(runtime::MethodVersion& version, const MethodHistory& history);

} // namespace hunch::tiering
