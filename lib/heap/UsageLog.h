#pragma once

#include <array>
#include <chrono>
#include <string_view>

namespace hunch::heap {

enum class CollectionKind : uint8_t { Young, Full };

enum class CollectionCause : uint8_t {
  Allocation,
  Requested,
  Metadata,
  LastResort, ///< Clears every soft reference.
  Stress,
};

struct CauseNames {
  std::string_view event;   ///< For the event log.
  std::string_view hotSpot; ///< For -Xlog and the management beans, whose readers know HotSpot's words.
};

inline CauseNames namesOf(CollectionCause cause) {
  constexpr CauseNames kNames[] = {{"allocation", "Allocation Failure"},
                                   {"requested", "System.gc()"},
                                   {"metadata", "Metadata GC Threshold"},
                                   {"last_resort", "Last ditch collection"},
                                   {"stress", "FullGCAlot"}};
  return kNames[static_cast<size_t>(cause)];
}

struct SpaceUsage {
  size_t used = 0;
  size_t capacity = 0;
};

struct HeapUsage {
  SpaceUsage eden;
  SpaceUsage survivors;
  SpaceUsage old;

  size_t used() const { return eden.used + survivors.used + old.used; }
  size_t capacity() const { return eden.capacity + survivors.capacity + old.capacity; }
};

struct CollectionRecord {
  uint64_t number = 0; ///< Among all collections, from 1.
  CollectionKind kind = CollectionKind::Young;
  CollectionCause cause = CollectionCause::Allocation;
  std::chrono::steady_clock::time_point start;
  std::chrono::steady_clock::time_point end;
  HeapUsage before;
  HeapUsage after;
  size_t metadataBefore = 0;
  size_t metadataAfter = 0;
};

/// What the collections have done, for a platform's monitoring. It is written while the world is stopped, so a running
/// thread may read it.
class UsageLog {
public:
  struct Totals {
    uint64_t count = 0;
    std::chrono::nanoseconds time{};
    CollectionRecord last;
  };

  void add(const CollectionRecord& record) {
    Totals& totals = totals_[static_cast<size_t>(record.kind)];
    totals = {totals.count + 1, totals.time + (record.end - record.start), record};
    last_ = record;
  }

  const CollectionRecord& last() const { return last_; }
  const Totals& of(CollectionKind kind) const { return totals_[static_cast<size_t>(kind)]; }

private:
  CollectionRecord last_;
  std::array<Totals, 2> totals_;
};

} // namespace hunch::heap
