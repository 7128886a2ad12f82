#pragma once

#include "lab/bench/MethodWatch.h"
#include "lab/bench/Output.h"
#include "lab/bench/Prepare.h"
#include "lab/report/RunLog.h"

namespace hunch::lab {

/// The seconds for a warm-up, which leave a run well within its timeout.
double longestWarmUp(const Timing& timing, double timeout);

/// Runs one program in fresh processes, one at a time.
class Rounds {
public:
  /// `title` starts the lines that show progress.
  Rounds(const PreparedWorkload& prepared, const Toolchain& toolchain, OutputReader reader, std::string work,
         double timeout, std::string title)
      : prepared_(prepared), toolchain_(toolchain), reader_(std::move(reader)), work_(std::move(work)),
        timeout_(timeout), title_(std::move(title)) {}

  /// One run that is not timed, with its events, and the samples of what is measured.
  Expected<RunLog> observe(const Configuration& configuration);

  /// Each round runs every configuration once. `runs` is their number, or 0 to go on until the ratios are clear.
  std::vector<Series> measure(const std::vector<Configuration>& configurations, size_t runs);

private:
  Expected<Run> runProcess(const Configuration& configuration, Words extra, MethodWatch* watch);
  /// With a method, this goes on until it is steady or its warm-up has had the longest time.
  Expected<Run> runOnce(const Configuration& configuration, const Words& extra = {});
  /// Returns the milliseconds that it took.
  double runRound(std::span<Series* const> order, const std::string& name);
  void showProgress(const std::string& round, std::string_view configuration, bool startsRound) const;

  const PreparedWorkload& prepared_;
  const Toolchain& toolchain_;
  OutputReader reader_;
  const std::string work_;
  const double timeout_;
  const std::string title_;
  /// By configuration: the seconds that a driver with no stop file has needed for the warm-up.
  std::map<std::string, double> warmUps_;
};

} // namespace hunch::lab
