#include "lab/report/Trace.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

namespace hunch::lab {

namespace {

using Json = nlohmann::json;

class Trace {
public:
  Json events = Json::array();

  /// Slices on one track must not overlap, so a group has as many tracks as it needs. They come by their starts.
  void addSlice(const std::string& group, const std::string& name, double start, double end, Json details) {
    std::set<Lane>& lanes = lanesByGroup_[group];
    const bool hasFreeLane = !lanes.empty() && lanes.begin()->first <= start;
    const size_t lane = hasFreeLane ? lanes.extract(lanes.begin()).value().second : lanes.size();
    lanes.emplace(end, lane);
    const std::string track = lane == 0 ? group : fmt::format("{} ({})", group, lane + 1);
    add("X", track, name, start, std::move(details))["dur"] = microseconds(end) - microseconds(start);
  }

  Json& add(std::string_view phase, const std::string& track, const std::string& name, double time, Json details) {
    const auto [known, isNew] = tracks_.try_emplace(track, tracks_.size() + 1);
    if (isNew)
      events.push_back({{"ph", "M"},
                        {"pid", 1},
                        {"tid", known->second},
                        {"ts", 0},
                        {"name", "thread_name"},
                        {"args", {{"name", track}}}});
    events.push_back({{"ph", phase},
                      {"pid", 1},
                      {"tid", known->second},
                      {"ts", microseconds(time)},
                      {"name", name},
                      {"cat", track},
                      {"args", std::move(details)}});
    return events.back();
  }

private:
  /// The time until which a track is busy, and its number in its group.
  using Lane = std::pair<double, size_t>;

  static int64_t microseconds(double ms) { return std::llround(std::max(ms, 0.0) * 1000); }

  std::map<std::string, size_t> tracks_;
  std::map<std::string, std::set<Lane>> lanesByGroup_;
};

} // namespace

std::string formatTrace(const RunLog& log) {
  Trace trace;
  for (const auto& [id, compile] : log.compiles)
    trace.addSlice(
        compile.tier == 4 ? "optimizing compiler" : "baseline compiler", compile.method,
        compile.installedAt - compile.ms, compile.installedAt,
        {{"compile_id", id}, {"tier", compile.tier}, {"osr", compile.loop.has_value()}, {"bets", compile.bets.size()}});
  for (const Collection& each : log.collections) {
    trace.addSlice("collector", each.kind + " collection", each.endedAt - each.ms, each.endedAt, Json::object());
    trace.add("C", "collector", "heap after collection", each.endedAt, {{"bytes", each.usedAfter}});
  }
  for (const Failure& each : log.failures)
    trace.add("i", each.isTrap ? "traps" : "invalidations", fmt::format("{} at {}", each.reason, each.place.text()),
              each.time, {{"compile_id", each.compileId}, {"speculation", each.bet}, {"met", each.met}})["s"] = "t";
  return Json({{"displayTimeUnit", "ms"}, {"traceEvents", std::move(trace.events)}}).dump() + '\n';
}

} // namespace hunch::lab
