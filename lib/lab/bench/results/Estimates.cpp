#include "lab/bench/results/Estimates.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hunch::lab {

namespace {

constexpr double kTail = 0.005;
/// Of the values at each end. A busy machine makes a few runs far slower, and they would swamp a plain mean's error.
constexpr double kTrimmedShare = 0.2;
// Factors on a standard error. Without them, simulations call equal things different in up to 1.5% of trials with a
// fixed number of runs, where Student's t only approximates a trimmed mean, and in up to 2.3% with an open end.
constexpr double kWideningForTrimming = 1.2;
constexpr double kWideningForFiveRuns = 1.4; ///< Trimming leaves only three of those.
constexpr double kWideningForOpenEnd = 1.12;

/// The 99.5th percentile of Student's t.
double criticalValue(double freedom) {
  constexpr double kFirst[] = {63.657, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169};
  if (const auto whole = static_cast<size_t>(freedom + 1e-9); whole <= std::size(kFirst))
    return kFirst[std::max<size_t>(whole, 1) - 1];
  // The expansion about the normal percentile, which is good to three digits from here on.
  return 2.5758 + (4.9166 / freedom) + (8.835 / std::pow(freedom, 2)) + (12.14 / std::pow(freedom, 3));
}

/// The trimmed mean, with the standard error of Tukey and McLaughlin.
Ratio estimateMean(std::vector<double> values) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const auto trimmed = static_cast<size_t>(count * kTrimmedShare);
  const double kept = count - (2.0 * trimmed);
  const double mean = std::accumulate(values.begin() + trimmed, values.end() - trimmed, 0.0) / kept;
  if (kept < 2) return {mean};
  std::fill_n(values.begin(), trimmed, values[trimmed]);
  std::fill_n(values.rbegin(), trimmed, values.rbegin()[trimmed]);
  const double center = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += std::pow(value - center, 2);
  const double widening = trimmed == 0 ? 1 : values.size() == 5 ? kWideningForFiveRuns : kWideningForTrimming;
  return {mean, std::sqrt(squares / (kept * (kept - 1))) * widening, kept - 1};
}

/// Of independent estimates, with Welch's degrees of freedom.
Ratio sum(std::span<const Ratio> terms) {
  Ratio total;
  double variance = 0;
  double spread = 0;
  for (const Ratio& term : terms) {
    total.logarithm += term.logarithm;
    total.isSteady &= term.isSteady;
    variance += std::pow(term.error, 2);
    if (term.freedom != 0) spread += std::pow(term.error, 4) / term.freedom;
  }
  if (std::ranges::count(terms, 0, &Ratio::freedom) != 0) return total;
  return {total.logarithm, std::sqrt(variance), spread == 0 ? terms.front().freedom : variance * variance / spread,
          total.isSteady};
}

std::vector<double> logarithmsOf(std::span<const double> values) {
  std::vector<double> logarithms;
  for (const double value : values) logarithms.push_back(std::log(value));
  return logarithms;
}

} // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

Interval medianWithInterval(std::vector<double> values) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  // The chance that exactly `below` of the values lie below the true median.
  const auto chanceOf = [&](double below) {
    return std::exp(std::lgamma(count + 1) - std::lgamma(below + 1) - std::lgamma(count - below + 1) -
                    (count * std::numbers::ln2));
  };
  size_t skipped = 0;
  double tail = chanceOf(0) + chanceOf(1);
  while (tail <= kTail) {
    ++skipped;
    tail += chanceOf(skipped + 1.0);
  }
  return {values[skipped], median(values), values.rbegin()[skipped]};
}

double confidenceOfRange(size_t count) { return 1 - std::pow(0.5, static_cast<double>(count) - 1); }

double Ratio::value() const { return std::exp(logarithm); }

std::optional<Interval> Ratio::interval() const {
  if (freedom == 0 || !isSteady) return std::nullopt;
  const double margin = criticalValue(freedom) * error;
  return Interval{std::exp(logarithm - margin), value(), std::exp(logarithm + margin)};
}

bool Ratio::isSettled() const {
  constexpr double kNarrowMargin = 0.07;
  constexpr double kMarginsToBeFar = 3;
  return freedom != 0 &&
         criticalValue(freedom) * error <= std::max(kNarrowMargin, std::abs(logarithm) / kMarginsToBeFar);
}

Ratio Ratio::afterOpenEndedRuns() const { return {logarithm, error * kWideningForOpenEnd, freedom, isSteady}; }

Ratio comparePairs(std::span<const double> times, std::span<const double> reference) {
  std::vector<double> logarithms;
  for (size_t i = 0; i < std::min(times.size(), reference.size()); ++i)
    logarithms.push_back(std::log(times[i] / reference[i]));
  return estimateMean(std::move(logarithms));
}

Ratio compareApart(std::span<const double> times, std::span<const double> reference) {
  Ratio terms[] = {estimateMean(logarithmsOf(times)), estimateMean(logarithmsOf(reference))};
  terms[1].logarithm *= -1;
  return sum(terms);
}

Ratio geometricMean(std::span<const Ratio> ratios) {
  const Ratio total = sum(ratios);
  const auto count = static_cast<double>(ratios.size());
  return {total.logarithm / count, total.error / count, total.freedom, total.isSteady};
}

} // namespace hunch::lab
