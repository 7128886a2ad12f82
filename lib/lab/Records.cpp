#include "lab/Records.h"

#include "lab/Text.h"
#include "support/InputFile.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace hunch::lab {

namespace {

using Json = nlohmann::json;

constexpr int kFormatVersion = 1;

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
  const Json root = Json::parse(*text, nullptr, false);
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
  const Error isNoLog{fmt::format("'{}' is no event log of version {}", path, kFormatVersion)};
  std::vector<size_t> faultyLines;
  bool hasHeader = false;
  size_t number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    if (trim(line).empty() || (!unwanted.empty() && line.find(unwanted) != std::string::npos)) continue;
    const Json object = Json::parse(line, nullptr, false);
    if (!std::exchange(hasHeader, true)) {
      if (!hasKnownVersion(object)) return isNoLog;
      continue;
    }
    try {
      if (object.at("event").is_string()) visit(object);
    } catch (const Json::exception&) {
      faultyLines.push_back(number);
    }
  }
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
