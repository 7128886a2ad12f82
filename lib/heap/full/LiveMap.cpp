#include "heap/full/LiveMap.h"

namespace hunch::heap {

LiveMap::LiveMap(const VirtualMemory& heap)
    : heapStart_(heap.start()), blocks_(alignToHugePage(heap.size() / kScale)),
      straddlers_(alignToHugePage(((heap.size() / kChunkBytes) + 1) * sizeof(Straddler))) {}

void LiveMap::markLaterBlocks(Object* object, size_t words) {
  const size_t firstWord = wordIndex(object);
  const size_t lastWord = firstWord + words - 1;
  for (size_t block = (firstWord / kBlockWords) + 1; block < lastWord / kBlockWords; ++block)
    bitsAt(block).store(~uint64_t{0}, std::memory_order_relaxed);
  bitsAt(lastWord / kBlockWords).fetch_or(lowBits((lastWord % kBlockWords) + 1), std::memory_order_relaxed);

  constexpr size_t kChunkWords = kChunkBytes / kObjectAlignment;
  for (size_t chunk = (firstWord / kChunkWords) + 1; chunk <= lastWord / kChunkWords; ++chunk)
    straddlers_.start<Straddler>()[chunk] = {object->address(), object->address() + (words * kObjectAlignment),
                                             object->shape()};
}

char* LiveMap::planSliding(const Space& space, char* next) {
  const size_t end = (wordIndex(space.top()) + kBlockWords - 1) / kBlockWords;
  for (size_t index = wordIndex(space.bottom()) / kBlockWords; index < end; ++index) {
    Block& block = blocks()[index];
    if (block.bits == 0) continue;
    block.destination = next;
    next += std::popcount(block.bits) * kObjectAlignment;
  }
  return next;
}

void LiveMap::clear() {
  VirtualMemory::release(blocks_.start(), blocks_.size());
  VirtualMemory::release(straddlers_.start(), straddlers_.size());
}

} // namespace hunch::heap
