#pragma once

#include "heap/VirtualMemory.h"
#include "support/Check.h"

#include <algorithm>
#include <cstring>

namespace hunch::heap {

/// Fills vacated memory under stress. Read as a reference or a shape, it is an address that faults.
inline constexpr int kPoisonByte = 0xDB;

/// Addresses that are handed out in order. Objects lie from bottom() to top(), and any word between two of them is
/// zero.
class Space {
public:
  Space(char* start, size_t reservedBytes)
      : start_(start), end_(start + reservedBytes), bottom_(start), top_(start), untouched_(start) {}

  char* start() const { return start_; }
  char* end() const { return end_; }
  char* bottom() const { return bottom_; }
  char* top() const { return top_; }
  size_t used() const { return top_ - bottom_; }
  bool reserves(const void* address) const { return address >= start_ && address < end_; }
  bool holds(const void* address) const { return address >= bottom_ && address < top_; }

  /// How far a space may grow is for the sizing policy to say; the reservation is always larger.
  char* allocate(size_t bytes) {
    char* memory = top_;
    top_ += bytes;
    HUNCH_CHECK(top_ <= end_, "the heap's reserve beyond its limit is used up");
    return memory;
  }

  /// Zeroes memory from allocate(), without touching pages that are still fresh from the system.
  void zero(char* memory, size_t bytes) const {
    if (memory < untouched_) std::memset(memory, 0, std::min<size_t>(bytes, untouched_ - memory));
  }

  /// Frees everything from `newTop` on.
  void truncate(char* newTop, bool poison) {
    if (poison) std::memset(newTop, kPoisonByte, top_ - newTop);
    untouched_ = std::max(untouched_, top_);
    top_ = newTop;
  }

  /// Frees everything. When poisoning, it goes on from the old top for a while, so that a stale reference finds poison
  /// and not the next object.
  void clear(bool poison) {
    char* next = poison && top_ < start_ + kMaxDriftBytes ? top_ : start_;
    truncate(bottom_, poison);
    bottom_ = top_ = next;
  }

  /// Gives back the free pages beyond the first `keptBytes`.
  void releaseBeyond(size_t keptBytes) {
    char* from = start_ + alignToHugePage(std::max<size_t>(keptBytes, top_ - start_));
    if (from >= untouched_) return;
    VirtualMemory::release(from, alignToHugePage(untouched_ - from));
    untouched_ = from;
  }

  /// How far above start() clear() may leave the bottom.
  static constexpr size_t kMaxDriftBytes = size_t{1} << 20;

private:
  char* start_;
  char* end_;
  char* bottom_;
  char* top_;
  char* untouched_; ///< From here or from top(), whichever is higher, memory is zero.
};

} // namespace hunch::heap
