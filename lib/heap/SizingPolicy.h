#pragma once

#include "heap/Scavenge.h"
#include "support/Flags.h"

#include <chrono>

namespace hunch::heap {

/// Decides how large each space may grow before it is collected, and when objects are promoted.
class SizingPolicy {
public:
  explicit SizingPolicy(const Flags& flags);

  size_t maxHeapBytes() const { return maxHeapBytes_; }
  size_t maxEdenBytes() const { return maxEdenBytes_; }
  size_t maxSurvivorBytes() const { return maxEdenBytes_ / kEdenToSurvivor; }

  size_t edenBytes() const { return edenBytes_; }
  size_t survivorBytes() const { return edenBytes_ / kEdenToSurvivor; }
  /// An old space that is fuller than this is due for collection.
  size_t oldBytes() const { return oldBytes_; }
  size_t capacityBytes() const;
  uint32_t tenuringAge() const { return tenuringAge_; }

  /// Learns from a young collection that took `pause`, after the program had run for `interval`, and left `usedBytes`.
  void adaptEden(std::chrono::nanoseconds pause, std::chrono::nanoseconds interval, size_t usedBytes);
  void adaptTenuring(const BytesByAge& survivorsByAge);
  /// Learns from a full collection. `liveBytes` includes an allocation that is waiting for room in the old space.
  void adaptOld(size_t liveBytes);

private:
  void fitWithinCompressedReach();

  static constexpr size_t kEdenToSurvivor = 4;
  /// Lower than the header allows: little dies this late, and every further round copies the rest again.
  static constexpr uint32_t kMaxTenuringAge = 6;

  size_t maxHeapBytes_;
  size_t initialHeapBytes_;
  size_t minEdenBytes_;
  size_t maxEdenBytes_;
  size_t edenBytes_;
  size_t oldBytes_ = 0;
  uint32_t tenuringAge_ = kMaxTenuringAge;
  int cheapCollections_ = 0;
};

} // namespace hunch::heap
