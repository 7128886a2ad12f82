#pragma once

#include <string_view>
#include <vector>

namespace hunch {

struct Flags;

/// What the user asked for, where that differs from accepting a default.
struct GivenOptions {
  std::vector<std::string_view> names; ///< Of -XX flags.
  bool isClient = false;
};

/// Derives the mode, the thresholds and the number of compiler threads from the flags that they depend on.
void settleTiering(Flags& flags, const GivenOptions& given);

} // namespace hunch
