#pragma once

#include "support/Error.h"

#include <string>
#include <string_view>

namespace hunch::lab {

/// Creates the folders on the way.
Expected<void> writeFile(const std::string& path, std::string_view bytes);

/// As writeFile, but `-` is the standard output.
Expected<void> writeResult(const std::string& path, std::string_view bytes);

/// Finds out before long work whether writeResult would fail. Leaves a file that exists as it is.
Expected<void> checkWritable(const std::string& path);

/// Makes a new folder in the system's temporary one, or wherever an absolute prefix says, and returns its absolute
/// path. The caller removes it.
Expected<std::string> makeTemporaryFolder(std::string_view prefix);

/// Does what it can, and is silent about the rest.
void removeFolder(const std::string& path);

} // namespace hunch::lab
