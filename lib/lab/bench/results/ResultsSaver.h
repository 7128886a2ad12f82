#pragma once

#include "lab/bench/Bench.h"
#include "lab/bench/results/Results.h"

namespace hunch::lab {

/// Writes the files of --json, --csv, --markdown and --latex. Those of an earlier run stay whole until this one has
/// ended.
class ResultsSaver {
public:
  /// Fails if a file cannot be written, or is one that the run reads.
  static Expected<ResultsSaver> open(const BenchSettings& settings, const Plan& plan);

  /// Keeps what a long suite has measured so far. Where an earlier file exists, that goes to FILE.partial.
  Expected<void> saveProgress(const BenchResults& results) const;
  /// A file that is also the baseline is replaced only if the run `hasPassed`.
  Expected<void> saveFinal(const BenchResults& results, bool hasPassed) const;

private:
  struct Output {
    std::string path;
    std::string progressPath; ///< Empty if it is written only once, as a stream is.
    bool isBaseline;
    std::string (*format)(const BenchResults&);
  };

  std::vector<Output> outputs_;
};

} // namespace hunch::lab
