#pragma once

#include "heap/Generations.h"
#include "heap/SizingPolicy.h"
#include "heap/UsageLog.h"

#include <atomic>
#include <chrono>
#include <string_view>

namespace hunch::heap {

/// An allocation that is waiting for a collection.
struct Demand {
  size_t bytes = 0;
  bool isOld = false;
};

/// Chooses and runs collections, and accounts for them. Every call that collects needs the world stopped.
class Collector {
public:
  Collector(const Flags& flags, Generations& generations, SizingPolicy& policy, World& world, Statistics& statistics,
            EventLog& events);

  /// `cause` goes to the event log.
  void collect(CollectionKind kind, std::string_view cause);

  /// Collects as much as it takes to make room. Returns false when memory has run out.
  bool satisfy(Demand demand);

  /// The number of collections so far.
  uint64_t count() const { return count_; }
  UsageLog& usage() { return usage_; }

private:
  using Clock = std::chrono::steady_clock;

  /// Returns its pause.
  Clock::duration collectYoung(std::string_view cause);
  void collectFully(std::string_view cause, const ReferencePolicy& references, Demand demand);
  Clock::duration runPause(CollectionKind kind, std::string_view cause, auto collection);

  bool hasRoom(size_t bytes) const { return generations_.used() + bytes <= policy_.maxHeapBytes(); }
  size_t capacityBytes() const { return std::max(policy_.capacityBytes(), generations_.used()); }
  /// Keeps the soft referents that the world does not find stale.
  ReferencePolicy usualReferencePolicy() const;
  void releaseUnusedMemory();

  Generations& generations_;
  SizingPolicy& policy_;
  World& world_;
  Statistics& statistics_;
  EventLog& events_;
  const bool verifies_;
  const bool poisons_;

  UsageLog usage_;
  std::atomic<uint64_t> count_ = 0;
  Clock::time_point lastPauseEnd_ = Clock::now();
  bool keptSoftReferents_ = false;
  int fruitlessCollections_ = 0;
};

} // namespace hunch::heap
