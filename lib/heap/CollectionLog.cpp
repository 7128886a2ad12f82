#include "heap/CollectionLog.h"

#include "support/Flags.h"
#include "support/log/UnifiedLog.h"

#include <fmt/format.h>

namespace hunch::heap {

namespace {

std::string titleOf(const CollectionRecord& record) {
  return fmt::format("GC({}) Pause {} ({})", record.number - 1, record.kind == CollectionKind::Full ? "Full" : "Young",
                     namesOf(record.cause).hotSpot);
}

SpaceUsage youngOf(const HeapUsage& usage) {
  return {usage.eden.used + usage.survivors.used, usage.eden.capacity + usage.survivors.capacity};
}

std::string change(SpaceUsage before, SpaceUsage after) {
  return fmt::format("{}K({}K)->{}K({}K)", before.used / kKiB, before.capacity / kKiB, after.used / kKiB,
                     after.capacity / kKiB);
}

double secondsBetween(timeval from, timeval to) {
  return static_cast<double>(to.tv_sec - from.tv_sec) + (static_cast<double>(to.tv_usec - from.tv_usec) / 1e6);
}

} // namespace

CollectionLog::CollectionLog(UnifiedLog& log, const Flags& flags, size_t maxHeapBytes) : log_(log) {
  log_.write(LogTopic::Gc, "Using Hunch Generational");
  if (!log_.isOn(LogTopic::GcInit)) return;
  for (const std::string& line : {fmt::format("CPUs: {} available", flags.processorCount()),
                                  fmt::format("Compressed Oops: {}", flags.UseCompressedOops ? "Enabled" : "Disabled"),
                                  fmt::format("Heap Initial Capacity: {}M", flags.initialHeapBytes() / kMiB),
                                  fmt::format("Heap Max Capacity: {}M", maxHeapBytes / kMiB),
                                  fmt::format("Parallel Workers: {}", flags.collectorThreads())})
    log_.write(LogTopic::GcInit, line);
}

void CollectionLog::started(const CollectionRecord& record) {
  if (log_.isOn(LogTopic::GcStart)) log_.write(LogTopic::GcStart, titleOf(record));
  if (log_.isOn(LogTopic::GcCpu)) getrusage(RUSAGE_SELF, &timesAtStart_);
}

void CollectionLog::ended(const CollectionRecord& record) {
  const HeapUsage& before = record.before;
  const HeapUsage& after = record.after;
  const auto write = [&](LogTopic topic, const std::string& text) {
    log_.write(topic, fmt::format("GC({}) {}", record.number - 1, text));
  };
  if (log_.isOn(LogTopic::GcHeap)) {
    write(LogTopic::GcHeap, fmt::format("PSYoungGen: {} Eden: {} From: {}", change(youngOf(before), youngOf(after)),
                                        change(before.eden, after.eden), change(before.survivors, after.survivors)));
    write(LogTopic::GcHeap, "ParOldGen: " + change(before.old, after.old));
  }
  if (log_.isOn(LogTopic::GcMetaspace))
    write(LogTopic::GcMetaspace, "Metaspace: " + change({record.metadataBefore, record.metadataBefore},
                                                        {record.metadataAfter, record.metadataAfter}));
  const double seconds = std::chrono::duration<double>(record.end - record.start).count();
  if (log_.isOn(LogTopic::Gc))
    log_.write(LogTopic::Gc, fmt::format("{} {}M->{}M({}M) {:.3f}ms", titleOf(record), before.used() / kMiB,
                                         after.used() / kMiB, after.capacity() / kMiB, seconds * 1000));
  if (rusage times = {}; log_.isOn(LogTopic::GcCpu) && getrusage(RUSAGE_SELF, &times) == 0)
    write(LogTopic::GcCpu,
          fmt::format("User={:.2f}s Sys={:.2f}s Real={:.2f}s", secondsBetween(timesAtStart_.ru_utime, times.ru_utime),
                      secondsBetween(timesAtStart_.ru_stime, times.ru_stime), seconds));
}

void CollectionLog::exited(const HeapUsage& usage, size_t metadataBytes) {
  log_.write(LogTopic::GcExit, "Heap");
  for (const auto& [name, space] : {std::pair{"PSYoungGen", youngOf(usage)}, {"ParOldGen", usage.old}})
    log_.write(LogTopic::GcExit,
               fmt::format(" {:15} total {}K, used {}K", name, space.capacity / kKiB, space.used / kKiB));
  log_.write(LogTopic::GcExit, fmt::format(" {:15} used {}K", "Metaspace", metadataBytes / kKiB));
}

} // namespace hunch::heap
