#include "runtime/threads/Parker.h"

#include "runtime/threads/Futex.h"

#include <algorithm>

namespace hunch::runtime {

Deadline deadlineAfterNanos(int64_t nanos) {
  const Deadline now = std::chrono::steady_clock::now();
  const std::chrono::nanoseconds delay(std::max<int64_t>(nanos, 0));
  return now + std::min(delay, kNoDeadline - now - std::chrono::nanoseconds(1));
}

Deadline deadlineAfterMillis(int64_t millis) {
  constexpr int64_t kNanosPerMilli = 1'000'000;
  return deadlineAfterNanos(std::clamp<int64_t>(millis, 0, INT64_MAX / kNanosPerMilli) * kNanosPerMilli);
}

bool Parker::park(Deadline deadline) {
  uint32_t seen = kEmpty;
  if (state_.compare_exchange_strong(seen, kWaiting))
    while (futexWait(state_, kWaiting, deadline) && state_.load() == kWaiting) {
    }
  return tryPark();
}

void Parker::unpark() {
  if (state_.exchange(kGranted) == kWaiting) futexWakeAll(state_);
}

} // namespace hunch::runtime
