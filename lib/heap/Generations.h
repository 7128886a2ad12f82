#pragma once

#include "heap/CardTable.h"
#include "heap/Space.h"
#include "heap/VirtualMemory.h"
#include "heap/full/LiveMap.h"

namespace hunch::heap {

/// The heap's spaces in their one reservation, `eden | survivor | survivor | old`, and the tables that cover them.
class Generations {

  static size_t edenReservation(size_t maxEdenBytes) { return alignToHugePage(maxEdenBytes + kReserveBytes); }
  static size_t survivorReservation(size_t maxBytes) { return alignToHugePage(maxBytes + Space::kMaxDriftBytes); }
  /// Room for a full heap and for both reserves, so that promotion cannot fail.
  static size_t oldReservation(size_t maxHeapBytes) { return alignToHugePage(maxHeapBytes + (2 * kReserveBytes)); }
  static ReferenceFormat compressWithin(const VirtualMemory& memory) {
    const auto start = reinterpret_cast<uintptr_t>(memory.start());
    return {.isCompressed = true,
            .base = start + memory.size() <= ReferenceFormat::kReach ? 0 : start - kHugePageBytes};
  }

public:
  /// Addresses beyond the limits, for allocation that may not collect.
  static constexpr size_t kReserveBytes = size_t{256} << 20;

  static size_t reservation(size_t maxHeapBytes, size_t maxEdenBytes, size_t maxSurvivorBytes) {
    return edenReservation(maxEdenBytes) + (2 * survivorReservation(maxSurvivorBytes)) + oldReservation(maxHeapBytes);
  }

  /// The most that compressed references can address. The rest of their reach keeps null apart from the first object.
  static constexpr size_t kMostCompressedBytes = ReferenceFormat::kReach - kHugePageBytes;

  /// With `compresses`, the reservation is at most kMostCompressedBytes, and does not start below `lowest`.
  Generations(size_t maxHeapBytes, size_t maxEdenBytes, size_t maxSurvivorBytes, bool compresses, uintptr_t lowest)
      : memory(reservation(maxHeapBytes, maxEdenBytes, maxSurvivorBytes), lowest,
               compresses ? ReferenceFormat::kReach : 0),
        references(compresses ? compressWithin(memory) : ReferenceFormat()),
        eden(memory.start(), edenReservation(maxEdenBytes)),
        survivors(eden.end(), survivorReservation(maxSurvivorBytes)),
        spareSurvivors(survivors.end(), survivorReservation(maxSurvivorBytes)),
        old(spareSurvivors.end(), oldReservation(maxHeapBytes)), cards(memory),
        objectStarts(old.start(), oldReservation(maxHeapBytes)), liveMap(memory) {
    memory.preferHugePages();
  }

  bool isYoung(const void* address) const {
    return static_cast<size_t>(static_cast<const char*>(address) - eden.start()) <
           static_cast<size_t>(old.start() - eden.start());
  }

  size_t used() const { return eden.used() + survivors.used() + old.used(); }

  char* allocateOld(size_t bytes) {
    char* object = old.allocate(bytes);
    objectStarts.record(object, bytes);
    return object;
  }

  VirtualMemory memory;
  const ReferenceFormat references;
  Space eden;
  Space survivors;
  Space spareSurvivors; ///< Empty between collections.
  Space old;
  CardTable cards;
  ObjectStarts objectStarts;
  LiveMap liveMap;
};

} // namespace hunch::heap
