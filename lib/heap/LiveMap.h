#pragma once

#include "heap/Object.h"
#include "heap/Space.h"

#include <bit>
#include <vector>

namespace hunch::heap {

/// A bit for each word of a space, set for every word of a live object. An object's address after sliding is then a
/// count of the bits before it, so the header needs no room for forwarding.
class LiveMap {
public:
  explicit LiveMap(const Space& space)
      : bottom_(space.bottom()), top_(space.top()), blocks_((wordIndex(top_) / kBlockWords) + 1) {}

  bool isMarked(const Object* object) const {
    const size_t word = wordIndex(object);
    return ((blocks_[word / kBlockWords].bits >> (word % kBlockWords)) & 1) != 0;
  }

  /// Marks the first word alone, which does not touch the object.
  void markStart(const Object* object) {
    const size_t word = wordIndex(object);
    blocks_[word / kBlockWords].bits |= uint64_t{1} << (word % kBlockWords);
  }

  void markWhole(const Object* object) {
    size_t word = wordIndex(object);
    for (size_t left = object->size() / kObjectAlignment; left > 0;) {
      const size_t count = std::min(left, kBlockWords - (word % kBlockWords));
      blocks_[word / kBlockWords].bits |= (~uint64_t{0} >> (kBlockWords - count)) << (word % kBlockWords);
      word += count;
      left -= count;
    }
  }

  /// Call when marking is done. Returns the top of the space after sliding.
  char* planSliding() {
    char* next = bottom_;
    for (Block& block : blocks_) {
      block.destination = next;
      if (!unmovedEnd_ && block.bits != ~uint64_t{0})
        unmovedEnd_ = next + (std::countr_one(block.bits) * kObjectAlignment);
      next += std::popcount(block.bits) * kObjectAlignment;
    }
    return next;
  }

  /// Where a live object will be. Addresses outside the space stay as they are.
  Object* destinationOf(Object* object) const {
    const auto* address = reinterpret_cast<const char*>(object);
    if (address < unmovedEnd_ || address >= top_) return object;
    const size_t word = wordIndex(object);
    const Block& block = blocks_[word / kBlockWords];
    const uint64_t before = block.bits & ((uint64_t{1} << (word % kBlockWords)) - 1);
    return reinterpret_cast<Object*>(block.destination + (std::popcount(before) * kObjectAlignment));
  }

  /// The first live object at or after `address`, which must not be inside one; null if there is none.
  Object* nextLive(const char* address) const {
    const size_t word = wordIndex(address);
    size_t index = word / kBlockWords;
    uint64_t bits = blocks_[index].bits & (~uint64_t{0} << (word % kBlockWords));
    while (bits == 0) {
      if (++index == blocks_.size()) return nullptr;
      bits = blocks_[index].bits;
    }
    return reinterpret_cast<Object*>(bottom_ + (((index * kBlockWords) + std::countr_zero(bits)) * kObjectAlignment));
  }

private:
  static constexpr size_t kBlockWords = 64;

  struct Block {
    uint64_t bits = 0;
    char* destination = nullptr; ///< Of the block's first live word.
  };

  size_t wordIndex(const void* address) const {
    return static_cast<size_t>(static_cast<const char*>(address) - bottom_) / kObjectAlignment;
  }

  char* bottom_;
  char* top_;
  char* unmovedEnd_ = nullptr; ///< The first dead word: nothing before it moves.
  std::vector<Block> blocks_;
};

} // namespace hunch::heap
