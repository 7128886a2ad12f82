#pragma once

#include <array>
#include <cstddef>

namespace hunch::heap {

/// Holds back the items of a traversal while their memory is fetched, so that the cache misses overlap.
template <class Item>
class PrefetchQueue {
public:
  bool isEmpty() const { return pushed_ == popped_; }
  bool isFull() const { return pushed_ - popped_ == kCapacity; }

  /// The queue must not be full.
  void push(Item item, const void* memory) {
    __builtin_prefetch(memory);
    items_[pushed_++ % kCapacity] = item;
  }

  Item pop() { return items_[popped_++ % kCapacity]; }

private:
  /// About as many misses as a core can have in flight.
  static constexpr size_t kCapacity = 16;

  std::array<Item, kCapacity> items_{};
  size_t pushed_ = 0;
  size_t popped_ = 0;
};

} // namespace hunch::heap
