#include "heap/SizingPolicy.h"

#include <algorithm>

namespace hunch::heap {

namespace {

/// Small enough to stay in the last-level cache, and to keep a short program's footprint low.
constexpr size_t kInitialEdenBytes = 8 * kMiB;
constexpr size_t kModestEdenBytes = 128 * kMiB;
constexpr size_t kLargestAdaptiveEdenBytes = kGiB;
constexpr size_t kSmallestEdenBytes = 4 * kLargeObjectBytes;

// Young pauses as a share of the time between them.
constexpr double kCostlyShare = 0.04;
constexpr double kCheapShare = 0.004;
constexpr int kCheapCollectionsToShrink = 16;

/// Eden's part of a young generation, which also has two survivor spaces.
size_t edenWithin(size_t youngBytes) { return std::max(alignObjectSize(youngBytes / 3 * 2), kSmallestEdenBytes); }

} // namespace

SizingPolicy::SizingPolicy(const Flags& flags)
    : maxHeapBytes_(flags.maxHeapBytes() / kObjectAlignment * kObjectAlignment),
      initialHeapBytes_(std::min(flags.initialHeapBytes(), maxHeapBytes_)) {
  if (flags.NewSize != 0) {
    minEdenBytes_ = maxEdenBytes_ = edenWithin(std::min(flags.NewSize, maxHeapBytes_));
  } else {
    maxEdenBytes_ = std::min(edenWithin(maxHeapBytes_ / 3), kLargestAdaptiveEdenBytes);
    minEdenBytes_ = std::min(kInitialEdenBytes, maxEdenBytes_);
  }
  if (flags.UseCompressedOops) fitWithinCompressedReach();
  edenBytes_ = minEdenBytes_;
  adaptOld(0);
}

// The old space alone has addresses for the whole heap, so a heap of nearly 32 GiB cannot have all that it asks for. An
// eden that -Xmn has made huge gives way first.
void SizingPolicy::fitWithinCompressedReach() {
  const auto excess = [&] {
    const size_t wanted = Generations::reservation(maxHeapBytes_, maxEdenBytes_, maxSurvivorBytes());
    return wanted - std::min(wanted, Generations::kMostCompressedBytes);
  };
  if (maxEdenBytes_ > kLargestAdaptiveEdenBytes)
    maxEdenBytes_ -= std::min(excess(), maxEdenBytes_ - kLargestAdaptiveEdenBytes);
  maxHeapBytes_ -= excess();
  minEdenBytes_ = std::min(minEdenBytes_, maxEdenBytes_);
  initialHeapBytes_ = std::min(initialHeapBytes_, maxHeapBytes_);
}

size_t SizingPolicy::capacityBytes() const {
  return std::clamp(oldBytes_ + edenBytes_ + survivorBytes(), initialHeapBytes_, maxHeapBytes_);
}

void SizingPolicy::adaptEden(std::chrono::nanoseconds pause, std::chrono::nanoseconds interval, size_t usedBytes) {
  cheapCollections_ = pause < interval * kCheapShare ? cheapCollections_ + 1 : 0;
  if (pause > interval * kCostlyShare) {
    // Touching fresh pages costs about as much as copying into them, so a huge eden must be earned by a large heap.
    const size_t earnedBytes = std::max({edenBytes_, kModestEdenBytes, usedBytes * 2});
    edenBytes_ = std::min({edenBytes_ * 2, earnedBytes, maxEdenBytes_});
  } else if (cheapCollections_ == kCheapCollectionsToShrink) {
    edenBytes_ = std::max(alignObjectSize(edenBytes_ / 2), minEdenBytes_);
    cheapCollections_ = 0;
  }
}

void SizingPolicy::adaptTenuring(const BytesByAge& survivorsByAge) {
  // Keep as many ages as fill half a survivor space, which leaves the other half to the next newcomers.
  size_t keptBytes = 0;
  for (tenuringAge_ = 1; tenuringAge_ < kMaxTenuringAge; ++tenuringAge_) {
    keptBytes += survivorsByAge[tenuringAge_];
    if (keptBytes > survivorBytes() / 2) break;
  }
}

void SizingPolicy::adaptOld(size_t liveBytes) {
  // Doubling keeps the cost of full collections proportional to what is promoted. Near the limit, a third of what is
  // free stays with eden.
  const size_t wanted = std::max(liveBytes * 2, initialHeapBytes_ / 3 * 2);
  const size_t freeBytes = maxHeapBytes_ - std::min(liveBytes, maxHeapBytes_);
  oldBytes_ = std::min({wanted, liveBytes + (freeBytes / 3 * 2), maxHeapBytes_});
}

} // namespace hunch::heap
