#include "lab/bench/WarmUp.h"

#include "lab/bench/Estimates.h"

#include <algorithm>
#include <numeric>

namespace hunch::lab {

namespace {

/// Times within this factor of each other count as one level.
constexpr double kTolerance = 1.15;
constexpr size_t kWindow = 5;
constexpr size_t kBlocks = 5;

double medianOf(std::span<const double> times) { return median({times.begin(), times.end()}); }

/// A median of single iterations would leave out the collections, and a mean would take in each stall of the machine.
double medianOfMeans(std::span<const double> times) {
  std::vector<double> means;
  for (size_t blocks = std::min(kBlocks, times.size()); blocks > 0; --blocks) {
    const std::span<const double> block = times.first(times.size() / blocks);
    means.push_back(std::accumulate(block.begin(), block.end(), 0.0) / static_cast<double>(block.size()));
    times = times.subspan(block.size());
  }
  return median(std::move(means));
}

} // namespace

WarmUp findWarmUp(std::span<const double> times) {
  const size_t half = times.size() / 2;
  const std::span<const double> late = times.subspan(half);
  const double level = medianOf(late);
  if (times.size() < kFewestIterations) return {half, false, level};

  const auto isAlike = [](double a, double b) { return std::max(a, b) <= kTolerance * std::min(a, b); };
  // A fast stretch may come before a recompilation, so all that follows it up to the middle must be alike too.
  const auto hasSettledAt = [&](size_t start) {
    return isAlike(times[start], level) &&
           isAlike(medianOf(times.subspan(start, std::min(kWindow, late.size()))), level) &&
           isAlike(medianOf(times.subspan(start, half - start)), level);
  };
  // A run of very many iterations is searched in steps that grow.
  constexpr size_t kResolution = 64;
  size_t end = 0;
  while (end < half && !hasSettledAt(end)) end = std::min(half, end + 1 + (end / kResolution));
  const bool isLevel = isAlike(medianOf(late.first(late.size() / 2)), medianOf(late.last(late.size() / 2)));
  return {end, isLevel, medianOfMeans(times.subspan(end))};
}

} // namespace hunch::lab
