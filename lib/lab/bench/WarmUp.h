#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hunch::lab {

/// A run with fewer iterations cannot show whether it is steady.
inline constexpr size_t kFewestIterations = 8;

struct WarmUp {
  enum class Trend : uint8_t { Level, Faster, Slower };

  size_t iterations; ///< At most half of all.
  Trend trend;       ///< Of the second half.
  double level;      ///< The time of an iteration after the warm-up.
};

/// Finds where the times of a run's iterations have settled.
WarmUp findWarmUp(std::span<const double> times);

} // namespace hunch::lab
