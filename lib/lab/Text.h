#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hunch::lab {

/// Each line keeps its line break.
std::vector<std::string_view> splitLines(std::string_view text);
std::string_view trim(std::string_view text);

/// Undoes what an editor may have done: gives UTF-8 with no byte order mark, in which every line ends in `\n`.
std::string normalizeText(std::string_view bytes);

/// Valid UTF-8 with no control character but line breaks and tabs: other bytes become `\xNN`.
std::string makePrintable(std::string_view text);

/// Puts `prefix` before each line, made printable, and leaves out the middle of more than `maxLines`.
std::string indent(std::string_view text, std::string_view prefix, size_t maxLines = SIZE_MAX);

/// Nothing if the texts are equal. Otherwise "differs at line N", then a line for each side under its label.
std::optional<std::string> describeFirstDifference(std::string_view expected, std::string_view actual,
                                                   std::string_view expectedLabel = "expected",
                                                   std::string_view actualLabel = "actual");

} // namespace hunch::lab
