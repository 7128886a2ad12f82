#pragma once

#include "heap/UsageLog.h"

#include <sys/resource.h>

namespace hunch {
class UnifiedLog;
struct Flags;
} // namespace hunch

namespace hunch::heap {

/// The lines of -Xlog:gc*, as HotSpot's generational collectors word them.
class CollectionLog {
public:
  /// Describes the heap.
  CollectionLog(UnifiedLog& log, const Flags& flags, size_t maxHeapBytes);

  void started(const CollectionRecord& record);
  void ended(const CollectionRecord& record);
  void exited(const HeapUsage& usage, size_t metadataBytes);

private:
  UnifiedLog& log_;
  rusage timesAtStart_ = {};
};

} // namespace hunch::heap
