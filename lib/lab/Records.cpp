#include "lab/Records.h"

#include "lab/Text.h"
#include "support/files/InputFile.h"
#include "support/files/JsonFile.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace hunch::lab {

namespace {

using Json = nlohmann::json;

constexpr int kFormatVersion = 1;
/// The listing of a very large method takes some megabytes.
constexpr size_t kLongestLine = size_t{64} << 20;

bool nestsTooDeeply(std::string_view json) {
  ptrdiff_t depth = 0;
  bool isInString = false;
  for (size_t i = 0; i < json.size() && depth <= ptrdiff_t{kDeepestJsonNesting}; ++i) {
    const char letter = json[i];
    if (letter == '"') isInString = !isInString;
    if (isInString && letter == '\\') ++i;
    if (!isInString && (letter == '[' || letter == '{')) ++depth;
    if (!isInString && (letter == ']' || letter == '}')) --depth;
  }
  return depth > ptrdiff_t{kDeepestJsonNesting};
}

/// Like std::getline, but stops soon after the longest line, for a file that has no line breaks.
bool readLine(std::istream& file, std::string& line) {
  line.clear();
  char block[BUFSIZ];
  while (line.size() <= kLongestLine) {
    file.getline(block, sizeof block);
    const bool hasBreak = file.good();
    line.append(block, file.gcount() - (hasBreak ? 1 : 0));
    if (hasBreak || file.eof() || file.bad()) return hasBreak || !line.empty();
    file.clear();
  }
  return true;
}

bool hasKnownVersion(const Json& object) {
  return object.is_object() && object.value("version", Json()) == kFormatVersion;
}

void flatten(const Json& object, const std::string& prefix, Counters& counters) {
  for (const auto& [key, value] : object.items()) {
    if (value.is_object()) flatten(value, prefix + key + ".", counters);
    if (value.is_number()) counters[prefix + key] = value.get<double>();
  }
}

} // namespace

Expected<Counters> readStatistics(const std::string& path) {
  const Expected<std::string> text = readFile(path);
  if (!text) return text.error();
  const Json root = nestsTooDeeply(*text) ? Json() : Json::parse(*text, nullptr, false);
  if (!hasKnownVersion(root)) return Error{fmt::format("'{}' holds no statistics of version {}", path, kFormatVersion)};
  Counters counters;
  flatten(root, "", counters);
  return counters;
}

std::string_view Event::operator[](std::string_view key) const {
  const auto found = fields.find(key);
  return found == fields.end() ? std::string_view() : found->second;
}

Expected<std::vector<size_t>> forEachEvent(const std::string& path, const std::function<void(const Json&)>& visit,
                                           std::string_view unwanted) {
  std::ifstream file(path);
  if (!file) return Error{fmt::format("Cannot read '{}': {}", path, std::strerror(errno))};
  const Error isNoLog{
      fmt::format(R"('{}' is no event log: its first line must be {{"version":{}}})", path, kFormatVersion)};
  std::vector<size_t> faultyLines;
  bool hasHeader = false;
  size_t number = 0;
  for (std::string line; readLine(file, line);) {
    ++number;
    if (line.size() > kLongestLine)
      return Error{fmt::format("{}:{}: a line of a log has at most {} MiB", path, number, kLongestLine >> 20)};
    if (trim(line).empty() || (!unwanted.empty() && line.find(unwanted) != std::string::npos)) continue;
    if (nestsTooDeeply(line))
      return Error{fmt::format("{}:{}: values are nested more than {} deep", path, number, kDeepestJsonNesting)};
    const Json object = Json::parse(line, nullptr, false);
    if (!std::exchange(hasHeader, true)) {
      if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF"))
        return Error{fmt::format("'{}' is UTF-16; save it as UTF-8", path)};
      if (!hasKnownVersion(object)) return isNoLog;
      continue;
    }
    try {
      if (object.at("event").is_string()) visit(object);
    } catch (const Json::exception&) {
      faultyLines.push_back(number);
    }
  }
  if (file.bad()) return Error{fmt::format("Cannot read '{}': {}", path, std::strerror(errno))};
  if (!hasHeader) return isNoLog;
  return faultyLines;
}

Expected<std::vector<Event>> readEvents(const std::string& path, std::string_view unwanted) {
  std::vector<Event> events;
  const auto add = [&](const Json& object) {
    Event& event = events.emplace_back();
    for (const auto& [key, value] : object.items())
      event.fields[key] = value.is_string() ? value.get<std::string>() : value.dump();
  };
  if (const auto read = forEachEvent(path, add, unwanted); !read) return read.error();
  return events;
}

} // namespace hunch::lab
