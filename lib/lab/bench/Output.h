#pragma once

#include "lab/bench/results/Results.h"
#include "support/Error.h"

#include <memory>

namespace hunch::lab {

/// Divides what a run has printed into its times and its result, and holds the result against that of the first run.
class OutputReader {
public:
  /// Fails on a bad pattern or unit.
  static Expected<OutputReader> create(const Timing& timing);
  OutputReader(OutputReader&&) noexcept;
  ~OutputReader();

  /// `label` names the run's configuration in a later error. The warm-up of a method is left to its MethodWatch.
  Expected<Run> read(const Outcome& outcome, const std::string& label);

private:
  struct State;
  explicit OutputReader(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

} // namespace hunch::lab
