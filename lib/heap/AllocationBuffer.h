#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::heap {

/// An object smaller than this is always allocated young, by the slow path too. Stores into it need no barrier until
/// the next point at which a collection can happen.
inline constexpr size_t kLargeObjectBytes = size_t{128} * 1024;

/// One thread's private piece of the young generation. It is already zeroed, so allocating is: bump `top`, store the
/// header, and for an array the length. It starts empty.
struct AllocationBuffer {
  char* top = nullptr;
  char* end = nullptr;
  /// All that the heap has handed to this thread, in buffers or beside them, less the ends of retired buffers.
  size_t claimedBytes = 0;

  size_t remaining() const { return static_cast<size_t>(end - top); }
  size_t allocatedBytes() const { return claimedBytes - remaining(); }

  /// Returns null if `bytes` do not fit.
  char* tryAllocate(size_t bytes) {
    if (bytes > remaining()) return nullptr;
    char* memory = top;
    top += bytes;
    return memory;
  }
};

} // namespace hunch::heap
