#include "support/CompileCommands.h"

#include "support/Log.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <strings.h>

#include <algorithm>
#include <ranges>

namespace hunch {

namespace {

/// In the order of the enum.
constexpr const char* kVerbs[] = {"exclude", "compileonly", "inline", "dontinline", "blackhole", "print", "quiet"};

std::string_view trim(std::string_view text, std::string_view unwanted = " \t\r") {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

/// Takes the text up to the separator off the front.
std::string_view takeUntil(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

/// With one space for each run of spaces and tabs.
std::string tidy(std::string_view text) {
  std::string tidied;
  for (const char letter : text)
    if (const char plain = letter == '\t' ? ' ' : letter; plain != ' ' || !tidied.ends_with(' ')) tidied += plain;
  return tidied;
}

} // namespace

Expected<void> CompileCommands::add(std::string_view command) { return add(command, ""); }

Expected<void> CompileCommands::add(std::string_view command, std::string_view place) {
  std::string_view rest = trim(command);
  const std::string word(takeUntil(rest, ", \t"));
  const auto* name =
      std::ranges::find_if(kVerbs, [&](const char* verb) { return strcasecmp(verb, word.c_str()) == 0; });
  if (name == std::end(kVerbs)) {
    if (!firstUnknown_)
      firstUnknown_ = Error{
          fmt::format("{}CompileCommand '{}' is not supported: use one of {}", place, word, fmt::join(kVerbs, ", "))};
    return {};
  }

  const auto verb = static_cast<Verb>(name - kVerbs);
  if (rest.ends_with(",false")) return {};
  if (constexpr std::string_view kTrue = ",true"; rest.ends_with(kTrue)) rest.remove_suffix(kTrue.size());
  Expected<MethodPattern> pattern = verb == Verb::Quiet ? MethodPattern() : MethodPattern::parse(tidy(trim(rest)));
  if (!pattern) return Error{fmt::format("{}CompileCommand '{}': {}", place, word, pattern.error().message)};
  commands_.emplace_back(verb, *std::move(pattern));
  text_.append(text_.empty() ? "" : " ").append(command);
  return {};
}

Expected<void> CompileCommands::addLines(std::string_view text, std::string_view path) {
  if (constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF"; text.starts_with(kByteOrderMark))
    text.remove_prefix(kByteOrderMark.size());
  if (text.find('\0') != std::string_view::npos) return Error{fmt::format("'{}' is not UTF-8 text", path)};
  const std::string_view lineEnd = text.find('\n') == std::string_view::npos ? "\r" : "\n";
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(takeUntil(text, lineEnd));
    if (line.empty() || line.starts_with('#')) continue;
    if (Expected<void> added = add(line, fmt::format("{}:{}: ", path, number)); !added) return added;
  }
  return {};
}

Expected<void> CompileCommands::addCompileOnly(std::string_view list) {
  while (!list.empty()) {
    const std::string_view entry = trim(takeUntil(list, ","));
    if (entry.empty()) continue;
    const std::string_view names = entry.substr(0, entry.find('('));
    const std::string_view separator = names.find("::") != std::string_view::npos ? "::" : ".";
    const size_t at = std::min(names.rfind(separator), entry.size());
    const std::string_view holder = entry.substr(0, at);
    const std::string_view method = entry.substr(std::min(at + separator.size(), entry.size()));
    const std::string command =
        fmt::format("compileonly,{}::{}", holder.empty() ? "*" : holder, method.empty() ? "*" : method);
    if (Expected<void> added = add(command, "CompileOnly: "); !added) return added;
  }
  return {};
}

void CompileCommands::confirmBlackholes() const {
  if (std::ranges::count(commands_ | std::views::keys, Verb::Quiet) != 0) return;
  for (const auto& [verb, pattern] : commands_)
    if (verb == Verb::Blackhole)
      printLine(fmt::format("CompileCommand: blackhole {} bool blackhole = true", pattern.text()));
}

bool CompileCommands::has(Verb verb, std::string_view className, std::string_view methodName,
                          std::string_view descriptor) const {
  return std::ranges::any_of(commands_, [&](const auto& command) {
    return command.first == verb && command.second.matches(className, methodName, descriptor);
  });
}

bool CompileCommands::mayCompile(std::string_view className, std::string_view methodName,
                                 std::string_view descriptor) const {
  return !has(Verb::Exclude, className, methodName, descriptor) &&
         (std::ranges::count(commands_ | std::views::keys, Verb::CompileOnly) == 0 ||
          has(Verb::CompileOnly, className, methodName, descriptor));
}

bool CompileCommands::forcesInline(std::string_view className, std::string_view methodName,
                                   std::string_view descriptor) const {
  return has(Verb::Inline, className, methodName, descriptor) && !forbidsInline(className, methodName, descriptor);
}

bool CompileCommands::forbidsInline(std::string_view className, std::string_view methodName,
                                    std::string_view descriptor) const {
  return has(Verb::DontInline, className, methodName, descriptor) ||
         has(Verb::Exclude, className, methodName, descriptor);
}

} // namespace hunch
