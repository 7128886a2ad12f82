#pragma once

#include "lab/report/RunLog.h"

namespace hunch::lab {

/// A line of the program, with the time of the libraries that it calls.
struct TimeRow {
  /// Null in the rows for the collector, and for what no line of the program has called.
  const Place* place = nullptr;
  std::string title;
  double ms = 0;
  std::string spentIn; ///< Empty if the line itself takes most of the time.
  std::vector<std::string> reasons;
};

/// The costliest first. Only the first `explained` have more than a place, a title and a time. They point into the log.
std::vector<TimeRow> chargeTimeToLines(const RunLog& log, size_t explained);

/// What a line of the program allocates, itself or through libraries.
struct AllocationRow {
  const Place* place = nullptr; ///< The innermost, if no line of the program has called it.
  double bytes = 0;
  const AllocationSample* typical = nullptr; ///< Of the site that allocates most.
};

/// The largest first.
std::vector<AllocationRow> chargeAllocationsToLines(const RunLog& log);

/// "File.java:9 in Main::run"
std::string describeLine(const Place& place);

} // namespace hunch::lab
