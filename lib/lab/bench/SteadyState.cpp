#include "lab/bench/SteadyState.h"

#include <algorithm>

namespace hunch::lab {

namespace {

/// A slow drift shows only over a long time, so the stretch grows with the run.
constexpr double kLeastShareOfRun = 1.0 / 3;
/// A large program never quite stops compiling: now and then a rare method reaches its threshold.
constexpr double kMostBusyShare = 0.05;
/// Between the two halves of the stretch.
constexpr double kMostDrift = 1.05;

/// A neighbour on the machine only ever slows a batch down, so the fast ones tell most about the program.
double lowerQuartile(std::span<const double> times) {
  std::vector<double> sorted(times.begin(), times.end());
  std::ranges::nth_element(sorted, sorted.begin() + (std::ssize(sorted) / 4));
  return sorted[sorted.size() / 4];
}

} // namespace

void SteadyStateDetector::addBatch(double msForEachCall, double calls) {
  // The first call loads and links all that the method needs, and may take longer than the rest together.
  if (!times_.empty()) now_.ms += msForEachCall * calls;
  times_.push_back(msForEachCall);
  atEndOf_.push_back(now_);
}

void SteadyStateDetector::addSample(bool isCompiling) {
  ++now_.samples;
  now_.busySamples += isCompiling ? 1 : 0;
}

std::optional<size_t> SteadyStateDetector::startOfLatestStretch() const {
  const size_t batches = std::max<size_t>(leastBatches_, 2);
  if (times_.size() <= batches || now_.ms < leastMs_) return std::nullopt;
  const double begin = now_.ms - std::max(leastMs_, now_.ms * kLeastShareOfRun);
  const size_t byTime = std::ranges::upper_bound(atEndOf_, begin, {}, &Progress::ms) - atEndOf_.begin();
  return std::min(byTime, times_.size() - batches);
}

bool SteadyStateDetector::isSteadyFrom(size_t start) const {
  const Progress& before = atEndOf_[start - 1];
  const Progress& after = atEndOf_.back();
  if (after.busySamples - before.busySamples > kMostBusyShare * (after.samples - before.samples)) return false;
  const std::span<const double> stretch = std::span(times_).subspan(start);
  const double drift =
      lowerQuartile(stretch.last(stretch.size() / 2)) / lowerQuartile(stretch.first(stretch.size() / 2));
  return drift <= kMostDrift && drift >= 1 / kMostDrift;
}

bool SteadyStateDetector::hasSettled() {
  if (steadyFrom_) return true;
  if (const std::optional<size_t> start = startOfLatestStretch(); start && isSteadyFrom(*start)) steadyFrom_ = start;
  return steadyFrom_.has_value();
}

WarmUp SteadyStateDetector::conclude() {
  const bool isSteady = hasSettled();
  return endWarmUpAt(times_, steadyFrom_.value_or(startOfLatestStretch().value_or(times_.size() / 2)), isSteady);
}

} // namespace hunch::lab
