#pragma once

#include "tiering/Detector.h"

#include <condition_variable>
#include <thread>

namespace hunch::runtime {
class Thread;
}

namespace hunch::tiering {

/// Stops the threads on a timer, and calls hot what it keeps finding on top of their stacks. A thread stops only at a
/// call or a back edge, so those are where the samples fall.
class SamplingDetector final : public Detector {
public:
  SamplingDetector(runtime::Engine& engine, MethodHistories& histories);
  SamplingDetector(const SamplingDetector&) = delete;
  SamplingDetector& operator=(const SamplingDetector&) = delete;
  ~SamplingDetector() override;

  Heat judge(runtime::Method& method, const MethodHistory& history, Goal goal, double scale) const override;
  Counts untilReport(runtime::Method& method, const MethodHistory& history, Goal goal) const override;

private:
  void run();
  void sample(runtime::Thread& thread);

  runtime::Engine& engine_;
  MethodHistories& histories_;
  std::mutex mutex_;
  std::condition_variable ending_;
  bool isEnding_ = false;
  std::thread timer_;
};

} // namespace hunch::tiering
