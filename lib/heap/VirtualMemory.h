#pragma once

#include <cstddef>

namespace hunch::heap {

inline constexpr size_t kHugePageBytes = size_t{2} << 20;

constexpr size_t alignToHugePage(size_t bytes) { return (bytes + kHugePageBytes - 1) & ~(kHugePageBytes - 1); }

/// A range of addresses that starts on a huge page. It reads as zero, and costs memory only where it is touched.
class VirtualMemory {
public:
  /// It lies between the two addresses if there is room for it there.
  explicit VirtualMemory(size_t bytes, uintptr_t lowest = 0, uintptr_t highest = 0);
  VirtualMemory(const VirtualMemory&) = delete;
  VirtualMemory& operator=(const VirtualMemory&) = delete;
  ~VirtualMemory();

  template <class T = char>
  T* start() const {
    return reinterpret_cast<T*>(start_);
  }
  size_t size() const { return size_; }
  bool contains(const void* address) const {
    return static_cast<size_t>(static_cast<const char*>(address) - start_) < size_;
  }

  /// Asks for transparent huge pages, which pay where memory is touched densely.
  void preferHugePages();

  /// Sets errno if not.
  static bool canReserve(size_t bytes);

  /// Gives whole pages back to the system. They read as zero again.
  static void release(char* start, size_t bytes);

private:
  void* mapping_;
  char* start_;
  size_t size_;
};

} // namespace hunch::heap
