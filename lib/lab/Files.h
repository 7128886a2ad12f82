#pragma once

#include "support/Error.h"

#include <string>
#include <string_view>

namespace hunch::lab {

/// Creates the folders on the way.
Expected<void> writeFile(const std::string& path, std::string_view bytes);

/// Makes a new folder in the system's temporary one, or wherever an absolute prefix says, and returns its absolute
/// path. The caller removes it.
Expected<std::string> makeTemporaryFolder(std::string_view prefix);

/// Does what it can, and is silent about the rest.
void removeFolder(const std::string& path);

} // namespace hunch::lab
