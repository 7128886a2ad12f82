#pragma once

#include "heap/Object.h"
#include "heap/Space.h"
#include "heap/VirtualMemory.h"

#include <bit>

namespace hunch::heap {

/// A bit for each word of the heap, set for every word of a live object. An object's address after sliding is then a
/// count of the bits before it, so the header needs no room for forwarding, and no object waits for another to move.
///
/// It takes memory only during a full collection.
class LiveMap {
public:
  /// The heap is compacted in chunks of this size, each by one worker.
  static constexpr size_t kChunkBytes = size_t{256} * 1024;
  /// The heap's size over the map's.
  static constexpr size_t kScale = 32;

  /// A live object that starts before a chunk and reaches into it. Its header may be gone when that chunk's turn comes.
  struct Straddler {
    char* start;
    char* end;
    const Shape* shape;
  };

  explicit LiveMap(const VirtualMemory& heap);

  bool isMarked(const Object* object) const {
    const size_t word = wordIndex(object);
    return ((bitsAt(word / kBlockWords).load(std::memory_order_relaxed) >> (word % kBlockWords)) & 1) != 0;
  }

  /// The memory that isMarked reads.
  const void* markAddressOf(const Object* object) const { return &blocks()[wordIndex(object) / kBlockWords]; }

  /// Returns false if it was marked already. With `isShared`, other threads may be marking too.
  [[gnu::always_inline]] bool mark(Object* object, bool isShared) {
    const size_t word = wordIndex(object);
    const size_t first = word % kBlockWords;
    const std::atomic_ref bits = bitsAt(word / kBlockWords);
    uint64_t seen = bits.load(std::memory_order_relaxed);
    if (((seen >> first) & 1) != 0) return false;
    const size_t words = object->size() / kObjectAlignment;
    const uint64_t own = lowBits(std::min(words, kBlockWords)) << first;
    if (!isShared) {
      bits.store(seen | own, std::memory_order_relaxed);
    } else {
      while (!bits.compare_exchange_weak(seen, seen | own, std::memory_order_relaxed))
        if (((seen >> first) & 1) != 0) return false;
    }
    if (first + words > kBlockWords) markLaterBlocks(object, words);
    return true;
  }

  /// Call it when marking is done, for each space in the order in which they are to lie. The space's live objects are
  /// to follow `next`. Returns where they will end.
  char* planSliding(const Space& space, char* next);

  /// Where a live object will be. Any live word may be given.
  template <class T>
  T* destinationOf(T* address) const {
    const size_t word = wordIndex(address);
    const Block& block = blocks()[word / kBlockWords];
    const uint64_t before = block.bits & ((uint64_t{1} << (word % kBlockWords)) - 1);
    return reinterpret_cast<T*>(block.destination + (std::popcount(before) * kObjectAlignment));
  }

  // Each gives the first such word from `from` on, or else `limit`, which is the end of a chunk.
  char* nextLive(const char* from, char* limit) const { return findBit(from, limit, 0); }
  char* nextDead(const char* from, char* limit) const { return findBit(from, limit, ~uint64_t{0}); }

  /// Its members are null if there is none.
  const Straddler& straddlerInto(const char* chunk) const {
    return straddlers_.start<Straddler>()[(chunk - heapStart_) / kChunkBytes];
  }

  /// Worth it for a large heap, whose map is read at random.
  void preferHugePages() { blocks_.preferHugePages(); }
  /// Forgets all marks, and gives the memory back.
  void clear();

private:
  static constexpr size_t kBlockWords = 64;

  struct Block {
    uint64_t bits;
    char* destination; ///< Of the block's first live word.
  };
  static_assert(kBlockWords * kObjectAlignment / sizeof(Block) == kScale);

  /// `count` is from 1 to 64.
  static uint64_t lowBits(size_t count) { return ~uint64_t{0} >> (kBlockWords - count); }

  Block* blocks() const { return blocks_.start<Block>(); }
  std::atomic_ref<uint64_t> bitsAt(size_t block) const { return std::atomic_ref(blocks()[block].bits); }
  size_t wordIndex(const void* address) const {
    return static_cast<size_t>(static_cast<const char*>(address) - heapStart_) / kObjectAlignment;
  }

  void markLaterBlocks(Object* object, size_t words);

  char* findBit(const char* from, char* limit, uint64_t flipped) const {
    if (from >= limit) return limit;
    const size_t word = wordIndex(from);
    const size_t endBlock = wordIndex(limit) / kBlockWords;
    size_t block = word / kBlockWords;
    uint64_t bits = (blocks()[block].bits ^ flipped) & (~uint64_t{0} << (word % kBlockWords));
    while (bits == 0) {
      if (++block == endBlock) return limit;
      bits = blocks()[block].bits ^ flipped;
    }
    return heapStart_ + (((block * kBlockWords) + std::countr_zero(bits)) * kObjectAlignment);
  }

  char* heapStart_;
  VirtualMemory blocks_;
  VirtualMemory straddlers_; ///< By chunk.
};

} // namespace hunch::heap
