#pragma once

#include "support/Error.h"

#include <span>
#include <string>
#include <vector>

namespace hunch {

/// Splits at white space outside quotes. `source` names the text in an error.
Expected<std::vector<std::string>> splitOptions(std::string_view text, std::string_view source);

/// Puts the contents of each -XX:VMOptionsFile and -XX:Flags in its place.
Expected<std::vector<std::string>> expandOptionFiles(std::span<const std::string> options);

} // namespace hunch
