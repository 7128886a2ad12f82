#include "runtime/threads/Parker.h"

#include "runtime/Processor.h"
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

// If two threads hand work back and forth on two processors, waking one takes ten or more times as long as the work.
// But spinning only delays a thread that waits for this processor, so each spin in vain doubles the waits that go
// without.
void Parker::spinIfPromising(Deadline deadline) {
  constexpr std::chrono::microseconds kLongestSpin{40};
  constexpr uint16_t kMostWaitsWithoutSpin = 512;
  if (waitsUntilSpin_ != 0) {
    --waitsUntilSpin_;
    return;
  }
  const Deadline end = std::min(deadline, std::chrono::steady_clock::now() + kLongestSpin);
  while (state_.load(std::memory_order_relaxed) != kGranted) {
    if (std::chrono::steady_clock::now() >= end) {
      waitsUntilSpin_ = penalty_ = std::min<uint16_t>((penalty_ * 2) + 1, kMostWaitsWithoutSpin);
      return;
    }
    relaxProcessor();
  }
  penalty_ -= (penalty_ + 7) / 8;
}

bool Parker::park(Deadline deadline) {
  if (tryPark()) return true;
  spinIfPromising(deadline);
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
