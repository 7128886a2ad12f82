#include "support/CompileCommands.h"

#include <fmt/core.h>

#include <algorithm>

namespace hunch {

namespace {

bool anyMatches(const std::vector<MethodPattern>& patterns, std::string_view className, std::string_view methodName,
                std::string_view descriptor) {
  return std::ranges::any_of(patterns,
                             [&](const auto& pattern) { return pattern.matches(className, methodName, descriptor); });
}

} // namespace

Expected<void> CompileCommands::add(std::string_view command) {
  const std::string_view verb = command.substr(0, command.find_first_of(", "));
  // Commands are never echoed, so there is nothing to silence.
  if (verb == "quiet") return {};

  std::vector<MethodPattern>* patterns = verb == "exclude"       ? &exclude_
                                         : verb == "compileonly" ? &compileOnly_
                                         : verb == "inline"      ? &inline_
                                         : verb == "dontinline"  ? &dontInline_
                                                                 : nullptr;
  if (!patterns)
    return Error{fmt::format(
        "CompileCommand '{}' is not supported: use exclude, compileonly, inline, dontinline or quiet", verb)};

  Expected<MethodPattern> pattern = MethodPattern::parse(command.substr(std::min(verb.size() + 1, command.size())));
  if (!pattern) return Error{fmt::format("CompileCommand '{}': {}", verb, pattern.error().message)};
  patterns->push_back(*std::move(pattern));
  text_.append(text_.empty() ? "" : " ").append(command);
  return {};
}

bool CompileCommands::mayCompile(std::string_view className, std::string_view methodName,
                                 std::string_view descriptor) const {
  return !anyMatches(exclude_, className, methodName, descriptor) &&
         (compileOnly_.empty() || anyMatches(compileOnly_, className, methodName, descriptor));
}

bool CompileCommands::forcesInline(std::string_view className, std::string_view methodName,
                                   std::string_view descriptor) const {
  return anyMatches(inline_, className, methodName, descriptor) && !forbidsInline(className, methodName, descriptor);
}

bool CompileCommands::forbidsInline(std::string_view className, std::string_view methodName,
                                    std::string_view descriptor) const {
  return anyMatches(dontInline_, className, methodName, descriptor) ||
         anyMatches(exclude_, className, methodName, descriptor);
}

} // namespace hunch
