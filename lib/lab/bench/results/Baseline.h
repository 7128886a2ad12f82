#pragma once

#include "lab/bench/results/Results.h"
#include "support/Error.h"

namespace hunch::lab {

struct BaselineVerdict {
  std::string table;
  bool hasSlowdown = false;
  bool hasUnsteadyRow = false; ///< Of the new results.
};

/// Compares what both have measured in the same way, and fails if that is nothing. A slowdown must be significant, and
/// larger than `tolerance` percent.
Expected<BaselineVerdict> compareWithBaseline(const BenchResults& now, const BenchResults& baseline, double tolerance);

} // namespace hunch::lab
