#include "lab/report/SampleReader.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace hunch::lab {

namespace {

using Json = nlohmann::json;

/// The first logs had a sample every 5 ms, with no `cpu_us` and no stack.
constexpr double kUnstatedMicros = 5000;

int tierOf(const Json& event) { return std::clamp(event.value("tier", 0), 0, kOptimizingTier); }

Work workOf(const Json& event) {
  constexpr std::pair<std::string_view, Work> kNames[] = {
      {"native", Work::Native},       {"exception", Work::Exception}, {"runtime", Work::Runtime},
      {"collector", Work::Collector}, {"optimizer", Work::Optimizer}, {"baseline_compiler", Work::BaselineCompiler}};
  const std::string name = event.value("in", "code");
  for (const auto& [known, work] : kNames)
    if (known == name) return work;
  return tierOf(event) == 0 ? Work::Interpreter : tierOf(event) == kOptimizingTier ? Work::Optimized : Work::Baseline;
}

} // namespace

Place readPlace(const Json& object) {
  return {object.at("method"), object.value("bci", 0), object.value("file", ""), object.value("line", -1)};
}

Stack SampleReader::stackOf(const Json& event) {
  if (const auto known = stacks_.find(event.value("stack", int64_t{0})); known != stacks_.end()) return known->second;
  if (!event.contains("method")) return {};
  const Frame frame = {readPlace(event), tierOf(event), event.value("compile_id", 0)};
  Stack& stack = methodStacks_[fmt::format("{} {}", frame.compileId, frame.place.method)];
  if (stack.empty()) stack = samples_.stacks.emplace_back(1, &samples_.frames.emplace_back(frame));
  return stack;
}

void SampleReader::readTime(const Json& event) {
  samples_.times.push_back({event.value("at_us", event.at("time_us").get<double>()) / 1000,
                            std::max(event.value("cpu_us", kUnstatedMicros), 0.0) / 1000, workOf(event),
                            event.value("at_entry", false), event.value("guard", ""), stackOf(event)});
}

bool SampleReader::read(std::string_view kind, const Json& event) {
  if (kind == "place") {
    const int64_t id = event.at("id");
    frames_[id] = &samples_.frames.emplace_back(readPlace(event), tierOf(event), event.value("code", 0),
                                                event.value("inlined", false), event.value("native", false),
                                                event.value("hidden", false));
  } else if (kind == "stack") {
    std::vector<const Frame*> stack;
    for (const int64_t id : event.at("places"))
      if (const auto known = frames_.find(id); known != frames_.end()) stack.push_back(known->second);
    stacks_[event.at("id")] = samples_.stacks.emplace_back(std::move(stack));
  } else if (kind == "sample" || kind == "vm_sample") {
    readTime(event);
  } else if (kind == "allocation_sample") {
    samples_.allocations.push_back({event.at("class"), std::max(event.value("bytes", 0.0), 0.0), stackOf(event)});
  } else {
    return false;
  }
  return true;
}

} // namespace hunch::lab
