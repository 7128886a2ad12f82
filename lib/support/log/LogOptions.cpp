#include "support/log/LogOptions.h"

#include "support/Log.h"
#include "support/ParseSize.h"

#include <algorithm>
#include <fmt/format.h>
#include <optional>

namespace hunch {

namespace {

constexpr size_t kMostFiles = 1000;

/// The long name and the short one, in the order of LogDecorator.
constexpr std::pair<std::string_view, std::string_view> kDecoratorNames[] = {
    {"time", "t"},          {"utctime", "utc"},  {"uptime", "u"},       {"timemillis", "tm"},
    {"uptimemillis", "um"}, {"timenanos", "tn"}, {"uptimenanos", "un"}, {"hostname", "hn"},
    {"pid", "p"},           {"tid", "ti"},       {"level", "l"},        {"tags", "tg"}};

/// A separator between double quotes does not count, and the quotes are dropped.
std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  bool isQuoted = false;
  for (const char letter : text) {
    if (letter == '"')
      isQuoted = !isQuoted;
    else if (letter == separator && !isQuoted)
      parts.emplace_back();
    else
      parts.back() += letter;
  }
  return parts;
}

std::string lowercase(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

Expected<void> select(const std::string& selector, LogOutput& output) {
  const size_t equals = selector.find('=');
  const std::string level = equals == std::string::npos ? "info" : selector.substr(equals + 1);
  const uint32_t topics = topicsMatching(selector.substr(0, equals));
  if (level == "off" || level == "error" || level == "warning") {
    output.topics &= ~topics;
    return {};
  }
  if (level != "info" && level != "debug" && level != "trace") return Error{fmt::format("'{}' is no level", level)};
  if (topics == 0)
    warn(fmt::format("-Xlog:{} has no effect: Hunch does not support logging beyond gc*, class+load and class+unload",
                     selector));
  output.topics |= topics;
  return {};
}

Expected<void> decorate(const std::string& names, LogOutput& output) {
  output.decorators = 0;
  if (names == "none") return {};
  for (const std::string& name : split(names, ',')) {
    const auto* known = std::ranges::find_if(
        kDecoratorNames, [&](const auto& each) { return each.first == name || each.second == name; });
    if (known == std::end(kDecoratorNames)) return Error{fmt::format("'{}' is no decorator", name)};
    output.decorators |= bitOf(known - kDecoratorNames);
  }
  return {};
}

Expected<void> configure(const std::string& setting, LogOutput& output) {
  const std::string name = setting.substr(0, setting.find('='));
  const std::optional<size_t> value = parseSize(setting.substr(std::min(name.size() + 1, setting.size())));
  if (name == "filecount" && value && *value <= kMostFiles)
    output.fileCount = *value;
  else if (name == "filesize" && value)
    output.fileBytes = *value;
  else
    return Error{fmt::format("expected filecount=N, up to {}, or filesize=N, but found '{}'", kMostFiles, setting)};
  return {};
}

Expected<void> apply(std::vector<std::string> parts, LogOptions& options) {
  if (parts.size() > 5) return Error{"it has too many parts"};
  parts.resize(5);
  std::string target = parts[2].empty() ? std::string(LogOutput::kStdout) : parts[2];
  if (target.starts_with("file=")) {
    target.erase(0, std::string_view("file=").size());
    if (target.empty()) return Error{"it names no file"};
    if (!LogOutput{target}.isFile()) target.insert(0, "./");
  }
  LogOutput& output = options.outputTo(target);
  for (const std::string& selector : split(parts[1].empty() ? "all" : lowercase(parts[1]), ','))
    if (auto selected = select(selector, output); !selected) return selected;
  if (!parts[3].empty())
    if (auto decorated = decorate(lowercase(parts[3]), output); !decorated) return decorated;
  if (!parts[4].empty())
    for (const std::string& setting : split(parts[4], ','))
      if (auto configured = configure(setting, output); !configured) return configured;
  return {};
}

} // namespace

uint32_t topicsMatching(std::string_view tags) {
  const bool isOpen = tags == "all" || tags.ends_with('*');
  const std::vector<std::string> wanted =
      tags == "all" ? std::vector<std::string>() : split(tags.substr(0, tags.size() - (isOpen ? 1 : 0)), '+');
  uint32_t topics = 0;
  for (size_t topic = 0; topic < kLogTopicTags.size(); ++topic) {
    const std::vector<std::string> own = split(kLogTopicTags[topic], ',');
    const auto has = [&](const std::string& tag) { return std::ranges::count(own, tag) != 0; };
    if (std::ranges::all_of(wanted, has) && (isOpen || wanted.size() == own.size())) topics |= bitOf(topic);
  }
  return topics;
}

LogOutput& LogOptions::outputTo(std::string_view target) {
  const auto known = std::ranges::find(outputs, target, &LogOutput::target);
  return known != outputs.end() ? *known : outputs.emplace_back(std::string(target));
}

Expected<void> LogOptions::add(std::string_view option) {
  if (option == "-Xlog:async") return {};
  if (option == "-Xlog:disable") {
    outputs.clear();
    return {};
  }
  if (auto applied = apply(split(option, ':'), *this); !applied)
    return Error{fmt::format("Invalid -Xlog option '{}': {}", option, applied.error().message)};
  return {};
}

} // namespace hunch
