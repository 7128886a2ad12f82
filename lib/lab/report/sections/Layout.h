#pragma once

#include <span>
#include <string>

// The pieces that a report's text is made of.

namespace hunch::lab {

/// What has less than this share of the program's time is left out, if there are enough samples to tell.
inline constexpr double kLeastShare = 0.01;

/// Ends the line. A name may hold any character, and must not pass for another line of the report.
std::string oneLine(std::string text);

/// A labelled line under an entry. Nothing if the text is empty.
std::string detail(std::string_view label, std::string_view text);

/// A blank line, the heading, and the first `most` entries. Nothing if there is no entry.
std::string section(std::string_view heading, std::span<const std::string> entries, size_t most);

} // namespace hunch::lab
