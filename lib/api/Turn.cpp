#include "api/Turn.h"

#include "hunch/Errors.h"

#include <fmt/core.h>

namespace hunch::api {

Turn::Taken::Taken(Turn& turn) : turn_(turn) {
  if (!turn.mutex_.try_lock()) turn.await();
  isFromHostFunction_ = isInHost(turn.crossings_);
  if (isFromHostFunction_) turn.cross();
}

Turn::Taken::~Taken() {
  if (isFromHostFunction_) turn_.cross();
  turn_.mutex_.unlock();
}

void Turn::await() {
  constexpr std::chrono::milliseconds kBetweenLooks{20};
  uint64_t seen = crossings_;
  std::chrono::milliseconds stalled{0};
  while (!mutex_.try_lock_for(kBetweenLooks)) {
    const uint64_t earlier = std::exchange(seen, crossings_);
    const bool isStalled = seen == earlier && isInHost(seen);
    stalled = isStalled ? stalled + kBetweenLooks : std::chrono::milliseconds(0);
    if (isStalled && stalled >= longestHostWait_)
      throw UsageError(
          fmt::format("A host function on another thread has kept the engine for {} ms, and may be waiting "
                      "for this call. If it is only slow, raise EngineOptions::longestHostWait",
                      longestHostWait_.count()));
  }
}

} // namespace hunch::api
