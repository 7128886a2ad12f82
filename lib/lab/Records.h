#pragma once

#include "support/Error.h"

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

// Reads what a run has left behind through -XX:StatsFile and -XX:EventLog.
namespace hunch::lab {

/// The counters by their dotted keys, such as "compilations.by_tier.4".
using Counters = std::map<std::string, double, std::less<>>;

Expected<Counters> readStatistics(const std::string& path);

struct Event {
  /// Strings are bare; other values are as JSON writes them.
  std::map<std::string, std::string, std::less<>> fields;

  /// Empty if the event has no such key.
  std::string_view operator[](std::string_view key) const;
  bool is(std::string_view kind) const { return (*this)["event"] == kind; }
};

/// Returns the numbers of the lines that hold no event, such as a last one that a crash has cut short. So does a line
/// for which `visit` throws an exception of the JSON library. Passes over those that hold `unwanted`, if that is given.
Expected<std::vector<size_t>> forEachEvent(const std::string& path,
                                           const std::function<void(const nlohmann::json&)>& visit,
                                           std::string_view unwanted = {});

/// Leaves out a last line that a crash has cut short, and the lines that hold `unwanted`, if that is given.
Expected<std::vector<Event>> readEvents(const std::string& path, std::string_view unwanted = {});

} // namespace hunch::lab
