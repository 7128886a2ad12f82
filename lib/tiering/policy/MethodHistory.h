#pragma once

#include "runtime/classes/MethodVersion.h"

#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace hunch::tiering {

struct Counts {
  uint64_t invocations = 0;
  uint64_t backEdges = 0;

  friend bool operator==(Counts, Counts) = default;
};

/// What has become of a method so far, beside what its profile says.
struct MethodHistory {
  /// Of tier-4 code.
  uint32_t retirements = 0;
  /// Those among them that a bet on a draft's probes has caused.
  uint32_t unsettledRetirements = 0;
  /// Into tier-4 code that was installed.
  bool wasInlined = false;
  /// See isStillDescending. As of the latest report.
  bool isDescending = false;
  /// Tier-4 code has been installed for a loop of its guest.
  bool hasHadLoopCode = false;
  /// Of a version that follows its guest: all its counts, at the latest report that found it had been called again.
  Counts atLatestCall;
  bool isUndraftable = false;
  bool isUnpolishable = false;
  bool optimizerHasBailedOut = false;
  bool baselineHasBailedOut = false;
  /// The part of the profile's counters that no longer counts: it has led to tier-4 code already, or has decayed.
  Counts spent;
  uint64_t spentUnprofiled = 0;
  /// Whether it has run so long with no code from the cache that LLVM is worth its while.
  bool hasOutrunCache = false;
  /// The latest loop for which tier-4 code was asked for, which may never have come.
  std::optional<uint32_t> awaitedLoop;
  uint32_t samples = 0;
  /// Those in its tier-4 code, which only -XX:SaveProfile takes.
  uint32_t optimizedSamples = 0;
};

/// The history of every method that has been reported. Its lock is never held across a safepoint.
class MethodHistories {
public:
  /// Makes the history if there is none.
  MethodHistory of(runtime::MethodVersion& version) {
    const std::lock_guard lock(mutex_);
    return histories_[&version];
  }

  template <class Change>
  void update(runtime::MethodVersion& version, Change change) {
    const std::lock_guard lock(mutex_);
    change(histories_[&version]);
  }

  template <class Change>
  void updateAll(Change change) {
    const std::lock_guard lock(mutex_);
    for (auto& [version, history] : histories_) change(*version, history);
  }

  void forgetDyingClasses() {
    const std::lock_guard lock(mutex_);
    std::erase_if(histories_, [](const auto& entry) { return entry.first->isDying(); });
  }

private:
  std::mutex mutex_;
  std::unordered_map<runtime::MethodVersion*, MethodHistory> histories_;
};

} // namespace hunch::tiering
