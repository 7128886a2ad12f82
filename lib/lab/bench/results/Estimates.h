#pragma once

#include <optional>
#include <span>
#include <vector>

// The statistics of `hunch bench`, which docs/bench.md explains. Every interval is for 99% confidence.
namespace hunch::lab {

struct Interval {
  double low;
  double middle;
  double high;
};

double median(std::vector<double> values);

/// Between two of the values, so it assumes no distribution. Fewer than twelve give their whole range.
Interval medianWithInterval(std::vector<double> values);
/// The chance that the true median lies in the range of so many values. It is under 99% for fewer than eight.
double confidenceOfRange(size_t count);

/// A ratio of times, as its logarithm with a standard error.
struct Ratio {
  double logarithm = 0;
  double error = 0;
  double freedom = 0;   ///< Degrees of it; 0 if there are too few runs to tell the error.
  bool isSteady = true; ///< Whether both times are those of a steady state.

  double value() const;
  /// Nothing without an error or a steady state, and so no verdict either.
  std::optional<Interval> interval() const;
  /// Whether more runs would tell little: the interval is narrow, or very far from 1. Stopping as soon as a difference
  /// is significant would find one far too often.
  bool isSettled() const;
  /// For runs that went on until isSettled. They tend to stop when their scatter happens to be low, so the error is
  /// larger than it seems.
  Ratio afterOpenEndedRuns() const;
  bool isSlower() const { return interval() && interval()->low > 1; }
  bool isFaster() const { return interval() && interval()->high < 1; }
};

/// Of runs that were made in the same rounds, which cancels a drift in the machine's speed.
Ratio comparePairs(std::span<const double> times, std::span<const double> reference);
/// Of runs that were made at different times.
Ratio compareApart(std::span<const double> times, std::span<const double> reference);
Ratio geometricMean(std::span<const Ratio> ratios);

} // namespace hunch::lab
