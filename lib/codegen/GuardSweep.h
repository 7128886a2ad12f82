#pragma once

#include "support/Error.h"

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <set>

namespace hunch {
class EventLog;
}

namespace hunch::runtime {
class CodeCache;
}

namespace hunch::codegen {

/// What lies behind -XX:+CountGuards and -XX:FailGuardsAt: a counter at each guard and call of optimized code. A chosen
/// guard traps although it holds, and a chosen call returns to a frame that deoptimizes as if it had been invalidated.
class GuardSweep {
public:
  enum class Kind : uint8_t { Guard, Call };

  /// A chosen site is forced at its first visit and at this many visits later, when a loop around it is under way.
  static constexpr uint64_t kVisitsBetweenTraps = 32;

  struct Site {
    std::string name; ///< The same from run to run, and in each compilation of a method.
    uint32_t number;  ///< For EncodedState::sweepSite.
    Kind kind;
    bool isChosen;
    std::atomic<uint64_t> visits = 0; ///< Compiled code adds to it: at a guard, each time that it holds.
    uint64_t traps = 0;
    uint64_t lastForcedVisit = 0;
  };

  /// Each stands in for the target of a call: it redirects the return address, and goes on to that target.
  struct EvictingStubs {
    const void* compiledEntry;
    const void* callRuntime;
    const void* callRuntimeCatching;
  };

  /// `chosen` is the value of -XX:FailGuardsAt.
  static Expected<std::unique_ptr<GuardSweep>> create(const std::string& chosen, runtime::CodeCache& cache);

  const EvictingStubs& stubs() const { return stubs_; }

  /// The site outlives the code.
  Site& addSite(std::string name, Kind kind);
  /// Counts a deoptimization at a site, and returns whether that is a guard which was forced to fail.
  bool recordTrap(uint32_t number);

  /// Records a `guard_site` event for each site.
  void report(EventLog& log);

private:
  static EvictingStubs generateStubs(runtime::CodeCache& cache);

  bool choosesAll_ = false;
  std::set<std::string> chosen_;
  EvictingStubs stubs_{};

  std::mutex mutex_;
  std::deque<Site> sites_;
};

} // namespace hunch::codegen
