#include "support/MethodPattern.h"

#include <fmt/core.h>

namespace hunch {

namespace {

constexpr size_t kNone = std::string_view::npos;

char withDots(char letter) { return letter == '/' ? '.' : letter; }

/// Not fnmatch, since `[` and `\` are ordinary letters in a class file's names.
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

} // namespace

Expected<MethodPattern> MethodPattern::parse(std::string_view text) {
  const auto refuse = [&](std::string_view why) {
    return Error{fmt::format("Bad method pattern '{}': {}", text, why)};
  };
  if (text.find('(') != kNone) return refuse("a signature is not supported, so name the method alone");

  MethodPattern pattern;
  pattern.text_ = text;
  if (text == "*") {
    pattern.classPattern_ = pattern.methodPattern_ = "*";
    return pattern;
  }
  for (const std::string_view separator : {"::", ",", " ", "."}) {
    const size_t at = text.rfind(separator);
    if (at == kNone) continue;
    pattern.classPattern_ = text.substr(0, at);
    pattern.methodPattern_ = text.substr(at + separator.size());
    break;
  }
  if (pattern.classPattern_.empty() || pattern.methodPattern_.empty() ||
      pattern.classPattern_.find_first_of(":, ") != kNone)
    return refuse("expected a class and a method, as in pkg.Class::name or pkg.Class::*");
  return pattern;
}

bool MethodPattern::matches(std::string_view className, std::string_view methodName) const {
  return !empty() && matchesWildcards(methodPattern_, methodName) && matchesWildcards(classPattern_, className);
}

} // namespace hunch
