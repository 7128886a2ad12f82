#pragma once

#include "heap/CardTable.h"
#include "heap/Space.h"
#include "heap/VirtualMemory.h"

namespace hunch::heap {

/// The heap's spaces in their one reservation, `eden | survivor | survivor | old`, and the tables that cover them.
class Generations {

  static size_t edenReservation(size_t maxEdenBytes) { return alignToHugePage(maxEdenBytes + kReserveBytes); }
  static size_t survivorReservation(size_t maxBytes) { return alignToHugePage(maxBytes + Space::kMaxDriftBytes); }
  /// Room for a full heap and for both reserves, so that promotion cannot fail.
  static size_t oldReservation(size_t maxHeapBytes) { return alignToHugePage(maxHeapBytes + (2 * kReserveBytes)); }

public:
  /// Addresses beyond the limits, for allocation that may not collect.
  static constexpr size_t kReserveBytes = size_t{256} << 20;

  static size_t reservation(size_t maxHeapBytes, size_t maxEdenBytes, size_t maxSurvivorBytes) {
    return edenReservation(maxEdenBytes) + (2 * survivorReservation(maxSurvivorBytes)) + oldReservation(maxHeapBytes);
  }

  Generations(size_t maxHeapBytes, size_t maxEdenBytes, size_t maxSurvivorBytes)
      : memory(reservation(maxHeapBytes, maxEdenBytes, maxSurvivorBytes)),
        eden(memory.start(), edenReservation(maxEdenBytes)),
        survivors(eden.end(), survivorReservation(maxSurvivorBytes)),
        spareSurvivors(survivors.end(), survivorReservation(maxSurvivorBytes)),
        old(spareSurvivors.end(), oldReservation(maxHeapBytes)), cards(memory),
        objectStarts(old.start(), oldReservation(maxHeapBytes)) {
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
  const ReferenceFormat references = {};
  Space eden;
  Space survivors;
  Space spareSurvivors; ///< Empty between collections.
  Space old;
  CardTable cards;
  ObjectStarts objectStarts;
};

} // namespace hunch::heap
