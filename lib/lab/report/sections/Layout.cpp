#include "lab/report/sections/Layout.h"

#include "lab/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace hunch::lab {

std::string oneLine(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return makePrintable(text) + '\n';
}

std::string detail(std::string_view label, std::string_view text) {
  return text.empty() ? "" : oneLine(fmt::format("      {:<11}{}", std::string(label) + ":", text));
}

std::string section(std::string_view heading, std::span<const std::string> entries, size_t most) {
  if (entries.empty()) return "";
  std::string text = fmt::format("\n{}\n{}", heading, fmt::join(entries.first(std::min(most, entries.size())), ""));
  if (entries.size() > most) text += fmt::format("  ... and {} more\n", entries.size() - most);
  return text;
}

} // namespace hunch::lab
