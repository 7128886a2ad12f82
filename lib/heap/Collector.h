#pragma once

#include "heap/CollectionLog.h"
#include "heap/Generations.h"
#include "heap/Heap.h"
#include "heap/SizingPolicy.h"
#include "heap/tracing/WorkerGang.h"

#include <atomic>
#include <chrono>

namespace hunch::heap {

/// An allocation that is waiting for a collection.
struct Demand {
  size_t bytes = 0;
  bool isOld = false;
};

/// Chooses and runs collections, and accounts for them. Every call that collects needs the world stopped.
class Collector {
public:
  Collector(const Flags& flags, Generations& generations, SizingPolicy& policy, World& world, const Reports& reports);

  void collect(CollectionKind kind, CollectionCause cause);
  /// Collects as much as it takes to make room. Returns false when memory has run out.
  bool satisfy(Demand demand);

  /// The number of collections so far.
  uint64_t count() const { return count_; }
  const UsageLog& history() const { return history_; }
  /// No thread may allocate meanwhile.
  HeapUsage usage() const;
  void logExit(const HeapUsage& usage) { log_.exited(usage, world_.metadataBytes()); }

private:
  using Clock = std::chrono::steady_clock;

  void collectYoung(CollectionCause cause);
  void collectFully(CollectionCause cause, Demand demand);
  void runPause(CollectionKind kind, CollectionCause cause, auto collection);
  void report(const CollectionRecord& record);
  bool hasRoom(size_t bytes) const { return generations_.used() + bytes <= policy_.maxHeapBytes(); }
  /// Keeps the soft referents that the world does not find stale, unless this is the last resort.
  ReferencePolicy referencePolicyFor(CollectionCause cause) const;
  void releaseUnusedMemory();

  Generations& generations_;
  SizingPolicy& policy_;
  World& world_;
  Statistics& statistics_;
  EventLog& events_;
  const bool verifies_;
  const bool poisons_;
  WorkerGang gang_;
  CollectionLog log_;
  UsageLog history_;
  std::atomic<uint64_t> count_ = 0;
  Clock::time_point lastPauseEnd_ = Clock::now();
  bool keptSoftReferents_ = false;
  int fruitlessCollections_ = 0;
};

} // namespace hunch::heap
