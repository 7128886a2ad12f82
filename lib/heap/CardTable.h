#pragma once

#include "heap/Heap.h"
#include "heap/VirtualMemory.h"

#include <algorithm>
#include <cstring>

namespace hunch::heap {

inline constexpr size_t kCardBytes = size_t{1} << kCardShift;

/// A byte for every 512 of the heap, dirty where a slot may refer to a young object. Clean is 0, so that the table
/// costs memory only where it is used.
class CardTable {
public:
  explicit CardTable(const VirtualMemory& heap)
      : cards_(heap.size() >> kCardShift),
        base_(cards_.start<uint8_t>() - (reinterpret_cast<uintptr_t>(heap.start()) >> kCardShift)) {}

  uint8_t* base() const { return base_; }
  void mark(HeapSlot slot) { std::atomic_ref(*cardOf(slot.address())).store(kDirtyCard, std::memory_order_relaxed); }
  bool isDirty(HeapSlot slot) const { return *cardOf(slot.address()) == kDirtyCard; }

  /// The start of the first dirty card between two addresses, or null.
  char* findDirty(const char* start, const char* end) const {
    if (start >= end) return nullptr;
    const void* card = std::memchr(cardOf(start), kDirtyCard, cardOf(end + kCardBytes - 1) - cardOf(start));
    return card ? memoryOf(static_cast<const uint8_t*>(card)) : nullptr;
  }

  /// Cleans each run of dirty cards between two addresses, then calls `scan(from, to)` with the memory that it covers.
  /// `start` is on a card boundary.
  void cleanDirtyRuns(const char* start, char* end, auto scan) {
    uint8_t* const limit = cardOf(end + kCardBytes - 1);
    uint8_t* card = cardOf(start);
    while (void* dirty = std::memchr(card, kDirtyCard, limit - card)) {
      card = static_cast<uint8_t*>(dirty);
      char* from = memoryOf(card);
      while (card < limit && *card == kDirtyCard) *card++ = 0;
      scan(from, std::min(memoryOf(card), end));
    }
  }

private:
  uint8_t* cardOf(const void* address) const { return base_ + (reinterpret_cast<uintptr_t>(address) >> kCardShift); }
  char* memoryOf(const uint8_t* card) const { return reinterpret_cast<char*>((card - base_) << kCardShift); }

  VirtualMemory cards_;
  uint8_t* base_;
};

/// Finds the object at the start of each card of the old space, so that a dirty card can be scanned by itself.
class ObjectStarts {
public:
  ObjectStarts(char* spaceStart, size_t spaceBytes)
      : spaceStart_(spaceStart), wordsBack_((spaceBytes >> kCardShift) * sizeof(uint32_t)) {}

  void record(const char* object, size_t bytes) {
    const size_t offset = object - spaceStart_;
    for (size_t card = (offset + kCardBytes - 1) >> kCardShift; (card << kCardShift) < offset + bytes; ++card)
      wordsBack_.start<uint32_t>()[card] = ((card << kCardShift) - offset) / kObjectAlignment;
  }

  /// For zeros between objects. A card that starts there leads to its own start.
  void recordGap(const char* gap, size_t bytes) {
    const size_t offset = gap - spaceStart_;
    for (size_t card = (offset + kCardBytes - 1) >> kCardShift; (card << kCardShift) < offset + bytes; ++card)
      wordsBack_.start<uint32_t>()[card] = 0;
  }

  char* objectCovering(char* cardStart) const {
    return cardStart - (wordsBack_.start<uint32_t>()[(cardStart - spaceStart_) >> kCardShift] * kObjectAlignment);
  }

private:
  char* spaceStart_;
  VirtualMemory wordsBack_;
};

} // namespace hunch::heap
