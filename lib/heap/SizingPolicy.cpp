#include "heap/SizingPolicy.h"

#include "support/Flags.h"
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
/// What more memory is taken to cost: the system supplies each page, and the caches hold less of a larger eden.
constexpr std::chrono::microseconds kPriceOfMiB{400};
constexpr double kShareToPromoteAtOnce = 0.6;

/// Pauses vary, so the usual one aims at this share of the goal.
constexpr double kAimWithinGoal = 0.6;

/// If everything in a large eden suddenly survives, its copies may take memory this far beyond the limit for one
/// pause. Allowing none would halve eden for all the programs in which that never happens.
size_t toleratedExcess(size_t maxHeapBytes) { return std::max(maxHeapBytes / 16, 64 * kMiB); }

double shareOf(size_t part, size_t whole) {
  return std::min(static_cast<double>(part) / static_cast<double>(std::max<size_t>(whole, 1)), 1.0);
}

size_t scale(size_t bytes, double factor) {
  return alignObjectSize(static_cast<size_t>(std::min(static_cast<double>(bytes) * factor, double{kMaxSizeFlag})));
}

/// Eden's part of a young generation, which also has two survivor spaces.
size_t edenWithin(size_t youngBytes) { return std::max(alignObjectSize(youngBytes / 3 * 2), kSmallestEdenBytes); }

} // namespace

SizingPolicy::SizingPolicy(const Flags& flags)
    : pauseGoal_(flags.MaxGCPauseMillis), maxHeapBytes_(flags.maxHeapBytes() / kObjectAlignment * kObjectAlignment),
      initialHeapBytes_(std::min(flags.initialHeapBytes(), maxHeapBytes_)) {
  if (flags.NewSize != 0) {
    minEdenBytes_ = maxEdenBytes_ = edenWithin(std::min(flags.NewSize, maxHeapBytes_));
  } else {
    minEdenBytes_ = kSmallestEdenBytes;
    maxEdenBytes_ = std::min(edenWithin(maxHeapBytes_), kLargestAdaptiveEdenBytes);
  }
  if (flags.UseCompressedOops) fitWithinCompressedReach();
  wantedEdenBytes_ =
      std::clamp(std::min(kInitialEdenBytes, edenWithin(maxHeapBytes_ / 3)), minEdenBytes_, maxEdenBytes_);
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

bool SizingPolicy::expectsOverflow(size_t youngBytes, size_t oldUsedBytes) const {
  return oldUsedBytes + scale(youngBytes, promotedShare_) > oldBytes_;
}

// Takes the time of copying to be in proportion to eden. The roots take the same time whatever its size, so when they
// use up the goal, copying is still given as long as they take.
size_t SizingPolicy::edenForPauseGoal(const YoungCollection& collection) const {
  using Millis = std::chrono::duration<double, std::milli>;
  const Millis allowed =
      std::max<Millis>((pauseGoal_ * kAimWithinGoal) - collection.timeInRoots, collection.timeInRoots);
  const Millis taken = std::max(collection.pause - collection.timeInRoots, std::chrono::nanoseconds(1));
  return scale(collection.edenBytes, allowed / taken);
}

void SizingPolicy::adaptEden(const YoungCollection& collection) {
  promotedShare_ = shareOf(collection.promotedBytes, collection.youngBytes);
  // A rise is believed at once, and a fall by halves.
  const double copied = shareOf(collection.promotedBytes + collection.survivorBytes, collection.youngBytes);
  copiedShare_ = std::max(copied, (copied + copiedShare_) / 2);

  size_t wanted = wantedEdenBytes_;
  cheapCollections_ = collection.pause < collection.interval * kCheapShare ? cheapCollections_ + 1 : 0;
  // A few long pauses in a short run do not pay for more memory.
  const auto tolerated = std::chrono::duration_cast<std::chrono::nanoseconds>(collection.interval * kCostlyShare);
  if (collection.pause > tolerated) excessPauses_ += collection.pause - tolerated;
  if (excessPauses_ > kPriceOfMiB * static_cast<int64_t>(edenBytes_ / kMiB)) {
    excessPauses_ = {};
    // Touching fresh pages costs about as much as copying into them, so a huge eden must be earned by a large heap.
    const size_t earnedBytes = std::max(kModestEdenBytes, (collection.oldBytes + collection.survivorBytes) * 2);
    wanted = std::max(wanted, std::min(edenBytes_ * 2, earnedBytes));
  } else if (cheapCollections_ == kCheapCollectionsToShrink) {
    wanted = std::min(wanted, std::max(alignObjectSize(wanted / 2), kInitialEdenBytes));
    cheapCollections_ = 0;
  }
  // One pause may have been long only because the process was not running.
  wanted = std::min(wanted, std::max(edenForPauseGoal(collection), alignObjectSize(edenBytes_ / 4)));
  wantedEdenBytes_ = std::clamp(wanted, minEdenBytes_, maxEdenBytes_);
  fitEden(collection.oldBytes, collection.survivorBytes);
}

void SizingPolicy::fitEden(size_t oldUsedBytes, size_t survivorBytes) {
  size_t freeBytes = maxHeapBytes_ - std::min(oldUsedBytes, maxHeapBytes_);
  freeBytes -= std::min(maxHeapBytes_ - residentBytes(), freeBytes / 4);
  const size_t youngBytes =
      std::min(scale(freeBytes, 1 / (1 + copiedShare_)), scale(freeBytes + toleratedExcess(maxHeapBytes_), 0.5));
  edenBytes_ = std::clamp(youngBytes - std::min(survivorBytes, youngBytes), kSmallestEdenBytes, wantedEdenBytes_);
}

void SizingPolicy::adaptTenuring(const BytesByAge& survivorsByAge) {
  // Most survivors would overflow a survivor space anyway, and the rest would only be copied twice.
  if (copiedShare_ > kShareToPromoteAtOnce) {
    tenuringAge_ = 0;
    return;
  }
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
  // The next young collection measures it again.
  promotedShare_ = 0;
  fitEden(liveBytes, 0);
}

} // namespace hunch::heap
