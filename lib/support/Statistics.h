#pragma once

#include "support/Error.h"
#include "support/TrapReason.h"
#include "support/files/OutputFile.h"

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

namespace hunch {

/// The counters behind -XX:StatsFile. Any thread may add to them.
class Statistics {
public:
  using Counter = std::atomic<uint64_t>;
  static constexpr int kMaxTier = 4;

  /// Counts a finished compilation at tier 1 to 4. Its bytes include those that it has inlined.
  void recordCompilation(int tier, bool isOsr, std::chrono::nanoseconds time, size_t bytecodeBytes);
  /// Notes that a tier-4 compilation, which has been counted, made a draft.
  void recordDraft(std::chrono::nanoseconds time, size_t bytecodeBytes);
  /// For -XX:+CITime alone.
  void recordPass(std::string_view name, std::chrono::nanoseconds time);
  void recordDeoptimization(TrapReason reason) { ++deoptimizationsByReason_[static_cast<size_t>(reason)]; }
  void recordCollection(bool isFull, std::chrono::nanoseconds pause);

  uint64_t compilations() const;
  uint64_t osrCompilations() const { return osrCompilations_; }
  uint64_t deoptimizations() const;
  uint64_t deoptimizations(TrapReason reason) const { return deoptimizationsByReason_[static_cast<size_t>(reason)]; }
  uint64_t collections() const { return collections_; }
  uint64_t fullCollections() const { return fullCollections_; }

  std::chrono::nanoseconds compileTime() const;

  /// The tables of -XX:+CITime, with no final newline.
  std::string describeCompileTimes() const;
  std::string toJson() const;
  /// The same numbers, each under its path: "compilations.by_tier.4".
  std::map<std::string, double> flatten() const;

  /// Opens the file at the start, so that a bad path is refused before the program runs. An empty path means none.
  Expected<void> open(std::string_view path);
  /// Writes the file, if there is one. Only the first call does, so every way of exiting may call it.
  void write();

  Counter bailouts = 0;
  Counter compilationsFromCache = 0;
  Counter framesOutOfDrafts = 0;
  Counter framesRebuilt = 0;
  Counter objectsRebuilt = 0;
  Counter locksRetaken = 0;
  Counter invalidations = 0;
  Counter codeEvictions = 0;
  /// Without array classes and primitive types.
  Counter classesLoaded = 0;
  Counter classesUnloaded = 0;
  /// Those whose verdict came from -XX:AOTCache.
  Counter classesVerifiedBefore = 0;
  /// Includes the unused ends of allocation buffers until they are retired: see heap::Heap::settleStatistics.
  Counter bytesAllocated = 0;

private:
  std::array<Counter, kMaxTier> compilationsByTier_{};
  std::array<Counter, kMaxTier> compileNanosByTier_{};
  std::array<Counter, kMaxTier> bytecodeBytesByTier_{};
  Counter osrCompilations_ = 0;
  Counter drafts_ = 0;
  Counter draftNanos_ = 0;
  Counter draftBytes_ = 0;
  std::array<Counter, kMostTrapReasons> deoptimizationsByReason_{};
  Counter collections_ = 0;
  Counter fullCollections_ = 0;
  Counter totalPauseNanos_ = 0;
  Counter maxPauseNanos_ = 0;

  mutable std::mutex passLock_;
  std::map<std::string, uint64_t, std::less<>> nanosByPass_;
  OutputFile file_;
  std::atomic<bool> written_ = false;
};

} // namespace hunch
