#pragma once

#include <string_view>

namespace hunch {

/// Obeys -XX:-PrintWarnings and -XX:+DisplayVMOutputToStderr, for the whole process.
void configureMessages(bool printsWarnings, bool printsToStandardError);

/// Writes "hunch: warning: message" to standard error.
void warn(std::string_view message);

/// Writes "hunch: error: message" to standard error.
void error(std::string_view message);

/// Writes `text` and a newline to standard output, for the Print* flags. The write is unbuffered and in one piece, so
/// that it stays in order with the guest's output and with other threads.
void printLine(std::string_view text);

/// Likewise, with no newline.
void printText(std::string_view text);

/// The exit status for a command whose result is what it has printed. If some of that could not be written, this
/// reports it, and turns a `status` of 0 into 1.
int statusAfterPrinting(int status);

} // namespace hunch
