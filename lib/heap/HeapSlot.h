#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace hunch::heap {

class Object;

/// A field or an element that holds a reference. Only the heap's ReferenceFormat can read it, and a write to it needs
/// the barrier. Compare Root.
class HeapSlot {
public:
  HeapSlot() = default;
  explicit HeapSlot(void* address) : address_(static_cast<char*>(address)) {}

  char* address() const { return address_; }

private:
  char* address_ = nullptr;
};

/// How one heap writes references into its slots: as eight-byte addresses, or compressed to four bytes.
///
/// Objects are aligned to eight bytes, so a compressed reference counts in steps of eight from `base`, and four bytes
/// reach 32 GiB. Null is 0 in either form. If the heap lies in the first 32 GiB of the address space, the base is 0
/// and expanding a reference is one shift.
struct ReferenceFormat {
  static constexpr unsigned kShift = 3;
  static constexpr size_t kReach = size_t{1} << (32 + kShift);

  bool isCompressed = false;
  uintptr_t base = 0;

  size_t slotBytes() const { return isCompressed ? sizeof(uint32_t) : sizeof(uint64_t); }

  uint32_t compress(const Object* object) const {
    return object ? static_cast<uint32_t>((reinterpret_cast<uintptr_t>(object) - base) >> kShift) : 0;
  }
  Object* expand(uint32_t bits) const {
    return bits != 0 ? reinterpret_cast<Object*>(base + (uintptr_t{bits} << kShift)) : nullptr;
  }

  // Each of these is one access, so a thread that races with it sees a whole reference.
  Object* load(HeapSlot slot) const {
    return isCompressed ? expand(as<uint32_t>(slot).load(std::memory_order_relaxed))
                        : as<Object*>(slot).load(std::memory_order_relaxed);
  }
  void storeWithoutBarrier(HeapSlot slot, Object* object) const {
    if (isCompressed)
      as<uint32_t>(slot).store(compress(object), std::memory_order_relaxed);
    else
      as<Object*>(slot).store(object, std::memory_order_relaxed);
  }
  /// Compare-and-swap. Returns the reference that it found.
  Object* exchangeWithoutBarrier(HeapSlot slot, Object* expected, Object* desired) const {
    if (!isCompressed) {
      as<Object*>(slot).compare_exchange_strong(expected, desired);
      return expected;
    }
    uint32_t found = compress(expected);
    as<uint32_t>(slot).compare_exchange_strong(found, compress(desired));
    return expand(found);
  }

private:
  template <class Stored>
  static std::atomic_ref<Stored> as(HeapSlot slot) {
    return std::atomic_ref(*reinterpret_cast<Stored*>(slot.address()));
  }
};

} // namespace hunch::heap
