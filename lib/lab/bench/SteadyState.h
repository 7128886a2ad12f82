#pragma once

#include "lab/bench/WarmUp.h"

#include <optional>
#include <vector>

namespace hunch::lab {

/// Follows a run that calls a method in batches, and decides when it has been steady for long enough.
///
/// Level times alone prove little: baseline code is level too, for as long as the optimizer takes. So a stretch counts
/// as steady only if the VM's compilers were also idle in it.
class SteadyStateDetector {
public:
  /// The least that the steady stretch must have.
  SteadyStateDetector(double seconds, size_t batches) : leastMs_(seconds * 1000), leastBatches_(batches) {}

  void addBatch(double msForEachCall, double calls);
  /// One look at the compilers, during the batch that is under way.
  void addSample(bool isCompiling);

  /// Looks whether the latest batches are steady. Once they have been, that stays so.
  bool hasSettled();
  /// A run that has not settled gets the level of its last stretch. There must be two batches.
  WarmUp conclude();

private:
  /// Sums from the start of the run.
  struct Progress {
    double ms = 0;
    size_t samples = 0;
    size_t busySamples = 0;
  };

  std::optional<size_t> startOfLatestStretch() const;
  bool isSteadyFrom(size_t start) const;

  const double leastMs_;
  const size_t leastBatches_;
  std::vector<double> times_;
  Progress now_;
  std::vector<Progress> atEndOf_; ///< For each batch.
  std::optional<size_t> steadyFrom_;
};

} // namespace hunch::lab
