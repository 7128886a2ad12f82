#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace hunch::heap {

struct CollectionRecord {
  uint64_t number = 0; ///< Counts from 1; 0 means that there has been no collection.
  bool isFull = false;
  std::string_view cause;
  std::chrono::steady_clock::time_point start;
  std::chrono::steady_clock::time_point end;
  size_t usedBefore = 0;
  size_t usedAfter = 0;
  size_t capacityBefore = 0;
  size_t capacityAfter = 0;
};

/// What the collections have done, for -verbose:gc and for a platform's monitoring. It is written while the world is
/// stopped, so a running thread may read it.
class UsageLog {
public:
  explicit UsageLog(bool isVerbose) : isVerbose(isVerbose) {}

  void add(const CollectionRecord& record);

  const CollectionRecord& last() const { return last_; }
  /// The most that a collection has found in use since resetPeak.
  size_t peakBytes() const { return peakBytes_; }
  void resetPeak() { peakBytes_ = 0; }

  /// Whether each collection prints a line.
  std::atomic<bool> isVerbose;

private:
  const std::chrono::steady_clock::time_point origin_ = std::chrono::steady_clock::now();
  CollectionRecord last_;
  std::atomic<size_t> peakBytes_ = 0;
};

} // namespace hunch::heap
