#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hunch::lab {

/// A run with fewer iterations cannot show whether it is steady.
inline constexpr size_t kFewestIterations = 8;

struct WarmUp {
  /// `Unsettled` is for a run that was watched, and reached its limit with no steady state.
  enum class Trend : uint8_t { Level, Faster, Slower, Unsettled };

  size_t iterations = 0;
  Trend trend = Trend::Level; ///< After them.
  double level = 0;           ///< The time of an iteration after the warm-up.
};

/// Finds from a run's times alone where they have settled, which is in its first half.
WarmUp findWarmUp(std::span<const double> times);

/// For a run whose warm-up was found while it ran. Some iteration must come after it.
WarmUp endWarmUpAt(std::span<const double> times, size_t iterations, bool isSteady);

} // namespace hunch::lab
