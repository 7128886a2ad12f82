#pragma once

#include "heap/young/Scavenge.h"

#include <chrono>

namespace hunch {
struct Flags;
}

namespace hunch::heap {

/// What one young collection found, and what it cost.
struct YoungCollection {
  std::chrono::nanoseconds interval; ///< For which the program had run before it.
  std::chrono::nanoseconds pause;
  std::chrono::nanoseconds timeInRoots;
  size_t edenBytes;     ///< In use before it.
  size_t youngBytes;    ///< The same with the survivors of the one before.
  size_t survivorBytes; ///< Copied into the survivor space.
  size_t promotedBytes;
  size_t oldBytes; ///< In use after it.
};

/// Decides how large each space may grow before it is collected, and when objects are promoted.
///
/// A larger eden gives objects more time to die, so eden grows while collections are costly. Two things hold it back:
/// the pause must meet its goal, and eden together with the copies of its survivors must fit in the heap's limit.
class SizingPolicy {
public:
  explicit SizingPolicy(const Flags& flags);

  size_t maxHeapBytes() const { return maxHeapBytes_; }
  /// What the spaces should keep to, so that the card table and the live map fit in the limit too.
  size_t residentBytes() const { return maxHeapBytes_ - (maxHeapBytes_ / kHeapToTables); }
  size_t maxEdenBytes() const { return maxEdenBytes_; }
  size_t maxSurvivorBytes() const { return maxEdenBytes_ / kEdenToSurvivor; }

  size_t edenBytes() const { return edenBytes_; }
  size_t survivorBytes() const { return tenuringAge_ == 0 ? 0 : edenBytes_ / kEdenToSurvivor; }
  /// An old space that is fuller than this is due for collection.
  size_t oldBytes() const { return oldBytes_; }
  size_t capacityBytes() const;
  uint32_t tenuringAge() const { return tenuringAge_; }
  /// Whether a young collection would probably take the old space past its limit. A full one is then done in its
  /// place, which is shorter than the two in a row.
  bool expectsOverflow(size_t youngBytes, size_t oldUsedBytes) const;

  /// Learns from a young collection that a full eden has caused.
  void adaptEden(const YoungCollection& collection);
  void adaptTenuring(const BytesByAge& survivorsByAge);
  /// Learns from a full collection. `liveBytes` includes an allocation that is waiting for room in the old space.
  void adaptOld(size_t liveBytes);

private:
  void fitWithinCompressedReach();
  size_t edenForPauseGoal(const YoungCollection& collection) const;
  void fitEden(size_t oldUsedBytes, size_t survivorBytes);

  static constexpr size_t kEdenToSurvivor = 4;
  static constexpr size_t kHeapToTables = 24;
  /// Lower than the header allows: little dies this late, and every further round copies the rest again.
  static constexpr uint32_t kMaxTenuringAge = 6;

  const std::chrono::duration<double, std::milli> pauseGoal_;
  size_t maxHeapBytes_;
  size_t initialHeapBytes_;
  size_t minEdenBytes_;
  size_t maxEdenBytes_;
  size_t wantedEdenBytes_; ///< If there were room.
  size_t edenBytes_;
  size_t oldBytes_ = 0;
  // Shares of the young generation, in recent collections.
  double copiedShare_ = 0;
  double promotedShare_ = 0;
  uint32_t tenuringAge_ = kMaxTenuringAge;
  int cheapCollections_ = 0;
  std::chrono::nanoseconds excessPauses_ = {}; ///< Beyond the costly share, since eden last grew.
};

} // namespace hunch::heap
