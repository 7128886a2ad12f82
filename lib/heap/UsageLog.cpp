#include "heap/UsageLog.h"

#include "support/Log.h"

#include <fmt/core.h>

#include <algorithm>

namespace hunch::heap {

void UsageLog::add(const CollectionRecord& record) {
  last_ = record;
  peakBytes_ = std::max(peakBytes_.load(), record.usedBefore);
  if (!isVerbose) return;
  // HotSpot's layout, which tools that plot collections read.
  printLine(fmt::format("[{:.3f}s][info][gc] GC({}) Pause {} ({}) {}M->{}M({}M) {:.3f}ms",
                        std::chrono::duration<double>(record.end - origin_).count(), record.number - 1,
                        record.isFull ? "Full" : "Young", record.cause, record.usedBefore >> 20, record.usedAfter >> 20,
                        record.capacityAfter >> 20,
                        std::chrono::duration<double, std::milli>(record.end - record.start).count()));
}

} // namespace hunch::heap
