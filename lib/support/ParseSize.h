#pragma once

#include <cctype>
#include <charconv>
#include <optional>
#include <string_view>

namespace hunch {

/// A count with an optional suffix k, m, g or t.
inline std::optional<size_t> parseSize(std::string_view text) {
  size_t number = 0;
  const auto [stop, failure] = std::from_chars(text.begin(), text.end(), number);
  if (failure != std::errc() || text.end() - stop > 1) return std::nullopt;
  if (stop == text.end()) return number;
  const size_t power = std::string_view("kmgt").find(static_cast<char>(std::tolower(*stop)));
  if (power == std::string_view::npos || __builtin_mul_overflow(number, size_t{1024} << (10 * power), &number))
    return std::nullopt;
  return number;
}

} // namespace hunch
