#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hunch::lab {

/// Each line keeps its line break.
std::vector<std::string_view> splitLines(std::string_view text);
std::string_view trim(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// Undoes what an editor may have done: gives UTF-8 with no byte order mark, in which every line ends in `\n`.
std::string normalizeText(std::string_view bytes);

/// Valid UTF-8 with no control character but line breaks and tabs: other bytes become `\xNN`.
std::string makePrintable(std::string_view text);

/// Puts `prefix` before each line, made printable, and leaves out the middle of more than `maxLines`.
std::string indent(std::string_view text, std::string_view prefix, size_t maxLines = SIZE_MAX);

/// Splits a command as a shell would, with quotes and backslashes. A line that starts with `#` is a comment.
std::vector<std::string> splitWords(std::string_view text);

/// Three digits with a unit that suits them: "12.3 ms", "1.50 GB".
std::string formatTime(double milliseconds);
std::string formatBytes(double bytes);
/// "72%", or for a small share "0.4%".
std::string formatShare(double part, double whole);

/// "1 trap", "2 traps"
std::string countOf(size_t count, std::string_view noun);

/// Pads the cells to columns. `alignment` has an `l` or an `r` for each. A column that only has its heading is left
/// out.
std::string formatTable(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

/// Nothing if the texts are equal. Otherwise "differs at line N", then a line for each side under its label.
std::optional<std::string> describeFirstDifference(std::string_view expected, std::string_view actual,
                                                   std::string_view expectedLabel = "expected",
                                                   std::string_view actualLabel = "actual");

} // namespace hunch::lab
