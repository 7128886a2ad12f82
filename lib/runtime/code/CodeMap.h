#pragma once

#include "runtime/code/Speculation.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace hunch::runtime {

/// The instruction that a piece of compiled code stands for. Origins lie in a list, and are numbered from 1.
struct Origin {
  CodePosition position;
  /// The origin of the call through which its method was inlined, or 0.
  uint32_t caller = 0;
  /// Set if the code does nothing but check a bet of this kind.
  std::optional<SpeculationKind> guard;
};

/// Says for any address in a piece of code where it came from. It is made only for the profiler.
struct CodeMap {
  struct Range {
    uint32_t offset;      ///< Where it starts, from the entry.
    uint32_t origin : 30; ///< 0 if that is unknown.
    bool hasFrame : 1;    ///< False while rbp is still the caller's, or is so again.
    bool startsAtJumpTarget : 1 = false;
  };

  std::vector<Origin> origins;
  std::vector<Range> ranges; ///< In ascending order.

  Range rangeAt(uint32_t offset) const {
    const auto next = std::ranges::upper_bound(ranges, offset, {}, &Range::offset);
    return next == ranges.begin() ? Range{0, 0, true} : next[-1];
  }

  /// The origin of the instruction that runs just before the one at `offset`, or 0 if a jump may lead there.
  uint32_t originBefore(uint32_t offset) const {
    const Range range = rangeAt(offset);
    if (range.offset != offset) return range.origin;
    return offset == 0 || range.startsAtJumpTarget ? 0 : rangeAt(offset - 1).origin;
  }
};

/// The instruction of an origin, then each call through which its method was inlined.
inline std::vector<CodePosition> pathOf(const std::vector<Origin>& origins, uint32_t origin) {
  std::vector<CodePosition> path;
  for (; origin != 0; origin = origins[origin - 1].caller) path.push_back(origins[origin - 1].position);
  return path;
}

} // namespace hunch::runtime
