#include "lab/bench/WarmUp.h"

#include "lab/bench/results/Estimates.h"

#include <algorithm>
#include <numeric>

namespace hunch::lab {

namespace {

/// Times within this factor of each other count as one level.
constexpr double kTolerance = 1.15;
constexpr size_t kWindow = 5;
constexpr size_t kBlocks = 5;

double medianOf(std::span<const double> times) { return median({times.begin(), times.end()}); }

double meanOf(std::span<const double> times) {
  return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

std::vector<double> measureBlocks(std::span<const double> times, double (*measure)(std::span<const double>)) {
  std::vector<double> values;
  for (size_t blocks = std::min(kBlocks, times.size()); blocks > 0; --blocks) {
    values.push_back(measure(times.first(times.size() / blocks)));
    times = times.subspan(times.size() / blocks);
  }
  return values;
}

/// A median of single iterations would leave out the collections, and a mean would take in each stall of the machine.
double levelOf(std::span<const double> times) { return median(measureBlocks(times, meanOf)); }

} // namespace

WarmUp findWarmUp(std::span<const double> times) {
  using enum WarmUp::Trend;
  const size_t half = times.size() / 2;
  const std::span<const double> late = times.subspan(half);
  if (times.size() < kFewestIterations) return {half, Level, medianOf(late)};

  // A shared machine changes its speed now and then. Any level that the second half has is therefore no warm-up.
  const auto [lowest, highest] = std::ranges::minmax(measureBlocks(late, medianOf));
  const auto isUsual = [&](double time) { return time >= lowest / kTolerance && time <= highest * kTolerance; };
  // A fast stretch may come before a recompilation, so all that follows it up to the middle must be usual too.
  const auto hasSettledAt = [&](size_t start) {
    return isUsual(times[start]) && isUsual(medianOf(times.subspan(start, std::min(kWindow, late.size())))) &&
           isUsual(medianOf(times.subspan(start, half - start)));
  };
  // A run of very many iterations is searched in steps that grow.
  constexpr size_t kResolution = 64;
  size_t end = 0;
  while (end < half && !hasSettledAt(end)) end = std::min(half, end + 1 + (end / kResolution));
  const double change = medianOf(late.last(late.size() / 2)) / medianOf(late.first(late.size() / 2));
  return {end, change > kTolerance ? Slower : change < 1 / kTolerance ? Faster : Level, levelOf(times.subspan(end))};
}

WarmUp endWarmUpAt(std::span<const double> times, size_t iterations, bool isSteady) {
  return {iterations, isSteady ? WarmUp::Trend::Level : WarmUp::Trend::Unsettled, levelOf(times.subspan(iterations))};
}

} // namespace hunch::lab
