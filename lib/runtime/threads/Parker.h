#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

namespace hunch::runtime {

using Deadline = std::chrono::steady_clock::time_point;
inline constexpr Deadline kNoDeadline = Deadline::max();

/// A time too far off to represent becomes the last before kNoDeadline, so that the wait still counts as timed.
Deadline deadlineAfterNanos(int64_t nanos);
Deadline deadlineAfterMillis(int64_t millis);

/// A permit that one thread waits for and any thread grants. It knows nothing of safepoints: see Blocking.h.
class Parker {
public:
  /// Consumes the permit if there is one.
  bool tryPark() { return state_.exchange(kEmpty) == kGranted; }
  /// Waits for the permit and consumes it. Returns false if the deadline came first.
  bool park(Deadline deadline = kNoDeadline);
  void unpark();

private:
  void spinIfPromising(Deadline deadline);

  static constexpr uint32_t kEmpty = 0;
  static constexpr uint32_t kGranted = 1;
  static constexpr uint32_t kWaiting = 2;

  std::atomic<uint32_t> state_ = kEmpty;
  // Only the waiting thread uses these.
  uint16_t waitsUntilSpin_ = 0;
  uint16_t penalty_ = 0;
};

} // namespace hunch::runtime
