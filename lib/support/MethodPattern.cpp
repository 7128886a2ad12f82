#include "support/MethodPattern.h"

#include "support/NameFilter.h"

#include <fmt/core.h>

#include <algorithm>

namespace hunch {

namespace {

constexpr size_t kNone = std::string_view::npos;

} // namespace

Expected<MethodPattern> MethodPattern::parse(std::string_view text) {
  const auto refuse = [&](std::string_view why) {
    return Error{fmt::format("Bad method pattern '{}': {}", text, why)};
  };
  MethodPattern pattern;
  pattern.text_ = text;
  std::string_view names = text.substr(0, text.find('('));
  pattern.descriptorStart_ = text.substr(names.size());
  std::ranges::replace(pattern.descriptorStart_, '.', '/');
  if (pattern.descriptorStart_.find_first_of("*, ") != kNone)
    return refuse("expected a descriptor as a class file has it, such as (ILjava/lang/String;)V");
  if (!pattern.descriptorStart_.empty() && (names.ends_with(' ') || names.ends_with(','))) names.remove_suffix(1);
  if (text == "*") {
    pattern.classPattern_ = pattern.methodPattern_ = "*";
    return pattern;
  }
  for (const std::string_view separator : {"::", ",", " ", "."}) {
    const size_t at = names.rfind(separator);
    if (at == kNone) continue;
    pattern.classPattern_ = names.substr(0, at);
    pattern.methodPattern_ = names.substr(at + separator.size());
    break;
  }
  if (pattern.classPattern_.empty() || pattern.methodPattern_.empty() ||
      pattern.classPattern_.find_first_of(":, ") != kNone)
    return refuse("expected a class and a method, as in pkg.Class::name or pkg.Class::*");
  return pattern;
}

bool MethodPattern::matches(std::string_view className, std::string_view methodName,
                            std::string_view descriptor) const {
  return !empty() && matchesWildcards(methodPattern_, methodName) && matchesWildcards(classPattern_, className) &&
         (descriptor.empty() || descriptor.starts_with(descriptorStart_));
}

} // namespace hunch
