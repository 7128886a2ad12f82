#pragma once

#include "support/Error.h"

namespace hunch {

/// The whole of a file. An error names it and says why it cannot be read.
Expected<std::string> readFile(const std::string& path);

} // namespace hunch
