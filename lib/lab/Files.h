#pragma once

#include "support/Error.h"

#include <span>
#include <string>
#include <string_view>

namespace hunch::lab {

/// Creates the folders on the way, and then calls replaceFile.
Expected<void> writeFile(const std::string& path, std::string_view bytes);

/// As writeFile, but `-` is the standard output.
Expected<void> writeResult(const std::string& path, std::string_view bytes);

/// Finds out before long work whether writeResult would fail, or would destroy an input or a program. An empty path
/// passes. `option` names the output in messages.
Expected<void> checkOutput(const std::string& path, std::string_view option, std::span<const std::string> inputs);

/// Makes a new folder in the system's temporary one, or wherever an absolute prefix says, and returns its absolute
/// path. The caller removes it.
Expected<std::string> makeTemporaryFolder(std::string_view prefix);

/// Does what it can, and is silent about the rest.
void removeFolder(const std::string& path);

} // namespace hunch::lab
