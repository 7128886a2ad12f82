#pragma once

#include "heap/AllocationBuffer.h"
#include "heap/CardTable.h"
#include "heap/Space.h"

#include <mutex>

namespace hunch::heap {

/// A space that the workers of a young collection copy into.
struct Destination {
  Space& space;
  size_t limitBytes;
  ObjectStarts* objectStarts; ///< Of the old space alone.
  std::mutex mutex;
};

/// One worker's private piece of a destination.
class CopyBuffer {
public:
  explicit CopyBuffer(Destination& destination) : destination_(destination) {}

  /// Null if the destination has reached its limit.
  char* allocate(size_t bytes) {
    if (char* memory = buffer_.tryAllocate(bytes)) [[likely]]
      return memory;
    return isExhausted_ ? nullptr : allocateSlowly(bytes);
  }

  /// Takes back the latest allocation, when another worker has won the race for the object.
  void undo(char* memory, size_t bytes);
  /// Gives up the rest of the buffer.
  void retire();

private:
  char* allocateSlowly(size_t bytes);
  /// The caller holds the destination's lock.
  void giveBack(char* start, char* end);

  Destination& destination_;
  AllocationBuffer buffer_;
  bool isExhausted_ = false;
};

} // namespace hunch::heap
