#pragma once

#include "lab/bench/Plan.h"
#include "lab/bench/SteadyState.h"

#include <chrono>

namespace hunch::lab {

/// Watches a process that runs a driver: the batches that it prints, and whether its compiler threads are at work.
class MethodWatch {
public:
  /// Once the run may end, this creates `stopFile`, unless that is empty.
  MethodWatch(const Timing& timing, std::string stopFile)
      : detector_(timing.seconds, timing.iterations), stopFile_(std::move(stopFile)) {}

  /// For Limits::observe.
  void observe(int process, std::string_view out);
  /// `out` is all that the run has printed, which must hold two batches.
  WarmUp conclude(std::string_view out);
  /// Whether the method prints so much that the run must not go on any longer.
  bool isFlooded() const;

private:
  void readNewBatches(std::string_view out);

  SteadyStateDetector detector_;
  std::string stopFile_;
  size_t readUpTo_ = 0;
  std::chrono::steady_clock::time_point nextSample_;
};

} // namespace hunch::lab
