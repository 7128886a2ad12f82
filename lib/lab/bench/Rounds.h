#pragma once

#include "lab/bench/Output.h"
#include "lab/bench/Prepare.h"
#include "lab/report/RunLog.h"

namespace hunch::lab {

/// Runs one program in fresh processes, one at a time.
class Rounds {
public:
  /// `title` starts the lines that show progress.
  Rounds(const PreparedWorkload& prepared, OutputReader reader, std::string work, double timeout, std::string title)
      : prepared_(prepared), reader_(std::move(reader)), work_(std::move(work)), timeout_(timeout),
        title_(std::move(title)) {}

  /// One run that is not timed, with its events and samples.
  Expected<RunLog> observe(const Configuration& configuration);

  /// Each round runs every configuration once. `runs` is their number, or 0 to go on until the ratios are clear.
  std::vector<Series> measure(const std::vector<Configuration>& configurations, size_t runs);

private:
  Expected<Run> runOnce(const Configuration& configuration, Words extra = {});
  /// Returns the milliseconds that it took.
  double runRound(std::span<Series* const> order, const std::string& name);
  void showProgress(const std::string& round, std::string_view configuration, bool startsRound) const;

  const PreparedWorkload& prepared_;
  OutputReader reader_;
  const std::string work_;
  const double timeout_;
  const std::string title_;
};

} // namespace hunch::lab
