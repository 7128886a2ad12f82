#pragma once

#include "heap/Object.h"

#include <algorithm>
#include <vector>

namespace hunch::heap {

/// One step of a traversal, in one word: an object, a slice of a long array of references, or a stripe of cards.
class Task {
public:
  /// The number of the last slice of the longest array just fits above an address.
  static constexpr size_t kSliceElements = size_t{1} << 15;

  Task() = default;
  /// An array stands for its own first slice.
  explicit Task(Object* object, uint64_t slice = 0)
      : bits_(reinterpret_cast<uintptr_t>(object) | (slice << kSliceShift)) {}
  static Task forStripe(char* start) { return Task(reinterpret_cast<Object*>(start + kStripeTag)); }

  bool isStripe() const { return (bits_ & kStripeTag) != 0; }
  char* stripe() const { return reinterpret_cast<char*>(bits_ - kStripeTag); }
  Object* object() const { return reinterpret_cast<Object*>(bits_ & ((uint64_t{1} << kSliceShift) - 1)); }
  size_t slice() const { return bits_ >> kSliceShift; }

  /// For an array of references. The first slice makes tasks of all the others.
  [[gnu::always_inline]] void forEachSlotOfSlice(std::vector<Task>& tasks, auto&& visit) const {
    Array& array = *object()->asArray();
    const auto length = static_cast<size_t>(array.length());
    if (length > kSliceElements && slice() == 0)
      for (size_t later = (length - 1) / kSliceElements; later > 0; --later) tasks.emplace_back(&array, later);
    const size_t step = array.shape()->elementSize;
    const size_t first = slice() * kSliceElements;
    char* slot = array.address() + kArrayElementsOffset + (first * step);
    for (const char* end = slot + (std::min(length - first, kSliceElements) * step); slot != end; slot += step)
      visit(HeapSlot(slot));
  }

private:
  static constexpr unsigned kSliceShift = 48;
  static constexpr uint64_t kStripeTag = 1;

  uint64_t bits_ = 0;
};

} // namespace hunch::heap
