#include "lab/report/sections/TimeSections.h"

#include "lab/Text.h"
#include "lab/report/Reasons.h"
#include "lab/report/sections/Layout.h"

#include <fmt/format.h>

namespace hunch::lab {

namespace {

std::string timeEntry(double ms, double wholeMs, std::string_view title) {
  return oneLine(fmt::format("  {:>4} {:>8}  {}", formatShare(ms, wholeMs), formatTime(ms), title));
}

std::string describeLines(const RunLog& log, size_t most) {
  const double wholeMs = log.samples.programMs();
  std::vector<std::string> entries;
  for (const TimeRow& row : chargeTimeToLines(log, most)) {
    if (row.ms < kLeastShare * wholeMs && !entries.empty()) break;
    entries.push_back(timeEntry(row.ms, wholeMs, row.title) + detail("spent in", row.spentIn));
    for (const std::string& reason : row.reasons) entries.back() += detail("reason", reason);
  }
  if (entries.empty()) return "\nWhere the time goes\n  The log has no samples of the program.\n";
  const std::string caveat = log.samples.areEnough() ? "" : "  The run was short, so these are rough.\n";
  return section(fmt::format("Where the time goes, of the program's {} on a processor", formatTime(wholeMs)), entries,
                 most) +
         caveat;
}

std::string describeWork(const Samples& samples) {
  Tally<Work> kinds;
  for (const Sample& sample : samples.times) kinds.add(sample.work, sample.ms);
  std::vector<std::string> entries;
  for (const auto& [work, ms] : kinds.ranked()) entries.push_back(timeEntry(ms, kinds.total(), nameOf(work)));
  return section(fmt::format("By kind of work, of {} with the compilers", formatTime(kinds.total())), entries,
                 SIZE_MAX);
}

std::string describeMethods(const Samples& samples, size_t most) {
  Tally<std::string_view> methods;
  Tally<std::string_view> optimized;
  for (const Sample& sample : samples.times) {
    const Frame* frame = findMachineFrame(sample.stack);
    if (!frame || sample.work == Work::Collector || sample.work == Work::Runtime || sample.work == Work::Exception)
      continue;
    methods.add(frame->place.method, sample.ms);
    if (frame->isNative || sample.work == Work::Optimized) optimized.add(frame->place.method, sample.ms);
  }

  const double wholeMs = samples.programMs();
  std::vector<std::string> entries;
  for (const auto& [method, ms] : methods.ranked()) {
    if (entries.size() == most) break;
    const double lowerMs = ms - optimized.of(method);
    const std::string remark = lowerMs < ms / 10 ? "" : fmt::format(" ({} below tier 4)", formatShare(lowerMs, ms));
    entries.push_back(timeEntry(ms, wholeMs, std::string(method) + remark));
  }
  return section("By method, with what it has inlined", entries, most);
}

std::string describeGuards(const Samples& samples) {
  Tally<std::string_view> kinds;
  double optimizedMs = 0;
  for (const Sample& sample : samples.times) {
    if (sample.work == Work::Optimized) optimizedMs += sample.ms;
    if (!sample.guard.empty()) kinds.add(sample.guard, sample.ms);
  }
  std::vector<std::string> entries;
  for (const auto& [kind, ms] : kinds.ranked()) entries.push_back(timeEntry(ms, optimizedMs, kind));
  return section(fmt::format("Guards take {} of the time in tier-4 code, and {} of the program's",
                             formatShare(kinds.total(), optimizedMs), formatShare(kinds.total(), samples.programMs())),
                 entries, SIZE_MAX);
}

std::string describeAllocations(const RunLog& log, size_t most) {
  const double whole = log.samples.allocatedBytes();
  std::vector<std::string> entries;
  for (const AllocationRow& row : chargeAllocationsToLines(log))
    if (row.bytes >= kLeastShare * whole)
      entries.push_back(
          oneLine(fmt::format("  {:>4} {:>8}  {}: mostly {}", formatShare(row.bytes, whole), formatBytes(row.bytes),
                              describeLine(*row.place), describeType(row.typical->type))));
  return section(fmt::format("Where the memory is allocated, of {}", formatBytes(whole)), entries, most);
}

} // namespace

std::string describeTime(const RunLog& log, size_t most) {
  return describeLines(log, most) + describeWork(log.samples) + describeMethods(log.samples, most) +
         describeGuards(log.samples) + describeAllocations(log, most);
}

} // namespace hunch::lab
