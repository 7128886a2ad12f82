#pragma once

#include "support/Error.h"

namespace hunch {

inline constexpr size_t kLargestInputBytes = size_t{256} << 20;

/// The whole of a file, which must not be larger than that. An error names it and says why it cannot be read.
Expected<std::string> readFile(const std::string& path);

} // namespace hunch
