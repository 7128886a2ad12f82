#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace hunch::fuzz {

/// Takes instructions and labels with `|` between them.
inline std::string lines(std::string_view instructions) {
  std::string text = "    ";
  for (const char letter : instructions) letter == '|' ? text.append("\n    ") : text.append(1, letter);
  return text + "\n";
}

inline std::string method(std::string_view header, std::string_view body) {
  return fmt::format("\n.method {}\n{}.end\n", header, body);
}

} // namespace hunch::fuzz
