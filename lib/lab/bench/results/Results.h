#pragma once

#include "lab/bench/EventCounters.h"
#include "lab/bench/Plan.h"
#include "lab/bench/WarmUp.h"
#include "lab/bench/results/Estimates.h"
#include "lab/bench/results/Setting.h"

namespace hunch::lab {

inline constexpr std::string_view kNoSteadyState = "no steady state";

/// What a Hunch says of a run.
struct VmCounts {
  double bytesAllocated;
  double traps;
  double compileMs;
};

/// One process.
struct Run {
  double processMs = 0;
  double peakBytes = 0;
  /// Of all its threads. Results of the first release lack it.
  std::optional<double> cpuMs;
  EventCounts events;
  /// The time of each iteration, or with a method that of one call in it. Empty if the whole process is timed.
  std::vector<double> iterationMs;
  std::vector<double> calls; ///< With a method: in each iteration.
  std::optional<VmCounts> counts;
  WarmUp warmUp; ///< If it has iterations.

  double callsIn(size_t iteration) const { return calls.empty() ? 1 : calls[iteration]; }
};

/// The runs of one program in one configuration, in the order of their rounds.
struct Series {
  Configuration configuration;
  std::string command;
  std::vector<Run> runs; ///< Empty after an error.
  std::string error;

  /// One for each run.
  std::vector<double> times() const;
  /// False if the runs show that they have not reached a steady state.
  bool isSteady() const;
};

struct Summary {
  Interval time;
  double peakBytes;
  std::optional<double> cpuMs;
  EventCounts events;
  std::optional<VmCounts> counts; ///< Its bytes are for one iteration or call, if those are timed.
  std::optional<double> warmUpMs;
  std::string_view doubt; ///< Why the time may not be that of a steady state, or empty.
};

/// Medians over the runs, of which there must be some.
Summary summarize(const Series& series);

struct ProgramResults {
  std::string name;
  std::string mode;
  std::vector<Series> series;
  bool isOpenEnded = false; ///< The number of rounds has depended on their times.

  /// Null unless it has times.
  const Series* find(std::string_view configuration) const;
  /// To its reference, if both have times.
  std::optional<Ratio> ratioOf(const Series& compared) const;
};

/// Over all programs, of one configuration's ratios.
struct Mean {
  std::string configuration;
  std::string reference;
  Ratio time;
  double memory;
  /// Over the programs in which both have had a warm-up, and then a steady state.
  double warmUp = 0;
  size_t warmUpPrograms = 0;
};

struct BenchResults {
  Setting setting;
  std::vector<ProgramResults> programs;

  /// None for a single program, nor for a configuration that any program lacks: that would flatter it.
  std::vector<Mean> means() const;
};

} // namespace hunch::lab
