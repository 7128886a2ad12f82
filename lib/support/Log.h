#pragma once

#include <string_view>

namespace hunch {

/// Writes "hunch: warning: message" to standard error.
void warn(std::string_view message);

/// Writes "hunch: error: message" to standard error.
void error(std::string_view message);

/// Writes `text` and a newline to standard output, for the Print* flags. The write is unbuffered and in one piece, so
/// that it stays in order with the guest's output and with other threads.
void printLine(std::string_view text);

} // namespace hunch
