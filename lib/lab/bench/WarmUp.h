#pragma once

#include <cstddef>
#include <span>

namespace hunch::lab {

/// A run with fewer iterations cannot show whether it is steady.
inline constexpr size_t kFewestIterations = 8;

struct WarmUp {
  size_t iterations; ///< At most half of all.
  bool isSteady;     ///< Whether the rest keep to one level.
  double level;      ///< The time of one of them.
};

/// Finds where the times of a run's iterations have settled.
WarmUp findWarmUp(std::span<const double> times);

} // namespace hunch::lab
