#include "lab/report/TimeByLine.h"

#include "lab/report/Reasons.h"

#include <fmt/format.h>

namespace hunch::lab {

namespace {

/// The file, the line, and the package, which tells apart two files of one name.
using Line = std::tuple<std::string_view, int, std::string_view>;

Line lineOf(const Place& place) {
  const std::string_view holder = place.className();
  return {place.file, place.line, holder.substr(0, holder.rfind('.') + 1)};
}

/// A collection that the program has asked for is the work of the line that asked.
bool isCollectorsOwn(const Sample& sample) {
  return sample.work == Work::Collector &&
         (sample.stack.empty() || sample.stack[0]->place.method != "java.lang.Runtime::gc");
}

struct Charged {
  std::vector<const Sample*> samples;
  /// A line that holds a lambda is in two methods.
  Tally<std::string_view> byMethod;
  std::map<std::string_view, const Place*> places;
};

} // namespace

std::string describeLine(const Place& place) {
  const std::string method = withoutPackage(place.method);
  return place.hasLine() ? fmt::format("{} in {}", place.text(), method) : method;
}

std::vector<AllocationRow> chargeAllocationsToLines(const RunLog& log) {
  struct Allocated {
    const Place* place;
    Tally<std::pair<std::string_view, CodeSite>> bytes;
    std::map<std::pair<std::string_view, CodeSite>, const AllocationSample*> examples;
  };
  std::map<Line, Allocated> lines;
  for (const AllocationSample& sample : log.samples.allocations) {
    if (sample.stack.empty()) continue;
    const size_t own = findOwnFrame(sample.stack);
    const Place& place = sample.stack[own < sample.stack.size() ? own : 0]->place;
    Allocated& line = lines.try_emplace(lineOf(place), &place).first->second;
    const std::pair<std::string_view, CodeSite> site = {sample.type,
                                                        siteOf(sample.stack[0]->compileId, sample.stack[0]->place)};
    line.bytes.add(site, sample.bytes);
    line.examples.try_emplace(site, &sample);
  }

  std::vector<AllocationRow> rows;
  rows.reserve(lines.size());
  for (const auto& [key, line] : lines)
    rows.push_back({line.place, line.bytes.total(), line.examples.at(line.bytes.largest().key)});
  std::ranges::sort(rows, std::greater(), &AllocationRow::bytes);
  return rows;
}

std::vector<TimeRow> chargeTimeToLines(const RunLog& log, size_t explained) {
  std::map<Line, Charged> lines;
  Charged outside;
  double collectorMs = 0;
  for (const Sample& sample : log.samples.times) {
    if (isCollectorsOwn(sample)) collectorMs += sample.ms;
    if (isCollectorsOwn(sample) || isCompiler(sample.work)) continue;
    const Stack stack = sample.chargedStack();
    const size_t own = findOwnFrame(stack);
    const Place* place = own < stack.size() ? &stack[own]->place : nullptr;
    Charged& charged = place ? lines[lineOf(*place)] : outside;
    charged.samples.push_back(&sample);
    const std::string_view method = place ? std::string_view(place->method) : "";
    charged.byMethod.add(method, sample.ms);
    charged.places[method] = place;
  }

  std::vector<std::pair<TimeRow, const Charged*>> ranked;
  for (const auto& [line, charged] : lines) {
    const Place* place = charged.places.at(charged.byMethod.largest().key);
    ranked.push_back({{place, describeLine(*place), charged.byMethod.total()}, &charged});
  }
  if (!outside.samples.empty())
    ranked.push_back({{nullptr, "on no line of the program", outside.byMethod.total()}, &outside});
  if (collectorMs > 0) ranked.push_back({{nullptr, std::string(nameOf(Work::Collector)), collectorMs}, nullptr});
  std::ranges::sort(ranked, std::greater(), [](const auto& each) { return each.first.ms; });

  const Reasons reasons(log);
  const std::vector<AllocationRow> allocations = chargeAllocationsToLines(log);
  std::vector<TimeRow> rows;
  for (auto& [row, charged] : ranked) {
    // A few samples say nothing of what they are made of.
    constexpr size_t kFewestSamples = 8;
    if (charged && !rows.empty() && charged->samples.size() < kFewestSamples)
      explained = std::min(explained, rows.size());
    if (rows.size() < explained && !charged) row.reasons = reasons.ofCollector(allocations);
    if (rows.size() < explained && charged) row.spentIn = describeCallees(charged->samples);
    if (rows.size() < explained && row.place) {
      const auto own = std::ranges::find(allocations, lineOf(*row.place),
                                         [](const AllocationRow& each) { return lineOf(*each.place); });
      row.reasons = reasons.ofLine(charged->samples, own == allocations.end() ? AllocationRow() : *own);
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

} // namespace hunch::lab
