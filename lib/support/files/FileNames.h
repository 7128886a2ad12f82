#pragma once

#include "support/Error.h"

#include <span>
#include <string>
#include <string_view>

namespace hunch {

/// In either case: "A.HASM" has the extension ".hasm".
bool hasExtension(std::string_view path, std::string_view extension);

/// Puts the process id for each `%p`.
std::string expandProcessId(std::string_view text);

/// Whether both lead to one regular file, or would once it is written. An empty path names no file.
bool isSameFile(const std::string& first, const std::string& second);

/// Fails if the output is one of the inputs. `option` names it in the message.
Expected<void> checkIsNoInput(const std::string& output, std::string_view option, std::span<const std::string> inputs);

/// Fails if the output exists and is a program by its extension, such as a class, a jar or a source file. Nobody can
/// list beforehand all that a run will load, and no report is meant to replace such a file.
Expected<void> checkIsNoProgram(const std::string& output, std::string_view option);

} // namespace hunch
