#include "support/NameFilter.h"

#include <ranges>

namespace hunch {

namespace {

constexpr size_t kNone = std::string_view::npos;

char withDots(char letter) { return letter == '/' ? '.' : letter; }

} // namespace

// Not fnmatch, since `[` and `\` are ordinary letters in a class file's names.
bool matchesWildcards(std::string_view pattern, std::string_view text) {
  size_t inPattern = 0;
  size_t inText = 0;
  size_t lastStar = kNone;
  size_t starReach = 0;
  while (inText < text.size()) {
    if (inPattern < pattern.size() && pattern[inPattern] == '*') {
      lastStar = inPattern++;
      starReach = inText;
    } else if (inPattern < pattern.size() && withDots(pattern[inPattern]) == withDots(text[inText])) {
      ++inPattern;
      ++inText;
    } else if (lastStar != kNone) {
      inPattern = lastStar + 1;
      inText = ++starReach;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', inPattern) == kNone;
}

bool NameFilter::contains(std::string_view name) const {
  for (const std::string_view pattern : std::views::reverse(patterns_)) {
    const bool takesOut = pattern.starts_with('!');
    if (matchesWildcards(pattern.substr(takesOut ? 1 : 0), name)) return !takesOut;
  }
  return false;
}

} // namespace hunch
