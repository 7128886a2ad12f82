#pragma once

#include "tiering/aot/Needs.h"
#include "tiering/aot/Replay.h"
#include "tiering/compile/CompileQueue.h"
#include "tiering/policy/MethodHistory.h"
#include <memory>
#include <mutex>
#include <unordered_map>

namespace hunch {
struct Flags;
}

namespace hunch::tiering {

class InstalledCode;
struct Plan;
struct Recipe;

/// Says when each method is to get its code from the cache, and from which recipe. Its lock is never held across a
/// safepoint.
class Replays {
public:
  struct Advice {
    /// A compilation to ask for now.
    std::optional<CompileTask> task;
    /// The method is to get neither a profile nor LLVM for now.
    bool isWaiting = false;
    /// It is known to run often enough to pay for baseline code.
    bool wantsBaseline = false;
    /// The most events until it should report again.
    uint64_t distance = UINT64_MAX;
  };
  /// What has become of a recipe that this run has tried.
  struct Fate {
    uint32_t compileId = 0; ///< Of its code, or 0 if it does not fit this run.
  };

  Replays(const Flags& flags, const LoadedCache& cache, const ClassIndex& classes, InstalledCode& installed,
          MethodHistories& histories);

  /// The version has reported, at the loop head `loop` or else at its entry. Objects may move.
  Advice advise(runtime::Thread& thread, runtime::MethodVersion& version, std::optional<uint32_t> loop);
  /// For a task that `advise` gave. Null if that has been done already.
  std::unique_ptr<Replay> start(optimizer::Compilation& compilation);
  /// Why the cache has no code for this. The caller is Running.
  std::string explainMiss(runtime::MethodVersion& version, std::optional<uint32_t> osrBci);

  std::unordered_map<const Recipe*, Fate> fates();
  void forgetDyingClasses();

private:
  /// How far one recipe has come.
  struct Progress {
    enum class State : uint8_t { Waiting, Used, Unfit };

    const Recipe* recipe;
    State state = State::Waiting;
    std::unique_ptr<Needs> needs;
    /// Once it is Used: how often the method had lost code by then.
    uint32_t retirements = 0;
    uint64_t notBefore = 0; ///< In events.
    unsigned otherGraphs = 0;
  };
  struct Moment {
    bool isAtBackEdge = false;
    uint32_t retirements = 0;
    uint64_t events = 0; ///< Since the method last had tier-4 code.
  };
  struct Entry {
    std::vector<Progress> recipes;
    /// While one thread checks their needs, no other touches the recipes.
    bool isBeingChecked = false;
    /// The recipe that a compiler thread is to follow, or is following.
    Progress* chosen = nullptr;
    Moment chosenAt;
    /// The reports that may still be spent to catch a loop at the head for which it has code.
    uint32_t searchesLeft = 0;
  };

  bool isWanted(const Progress& progress, const runtime::MethodVersion& version, const Moment& now);
  /// The events after which a recipe is first tried.
  uint64_t firstTryOf(const Plan& plan, const Recipe& recipe) const;
  bool isReady(runtime::Thread& thread, Progress& progress, runtime::MethodVersion& version);
  /// Returns whether any recipe may yet serve.
  bool consultRecipes(runtime::Thread& thread, runtime::MethodVersion& version, const Plan& plan, const Moment& now,
                      Advice& advice);
  void conclude(runtime::MethodVersion& version, uint32_t compileId, Replay::Result result);

  const Flags& flags_;
  const uint64_t patience_; ///< In events.
  const LoadedCache& cache_;
  const ClassIndex& classes_;
  InstalledCode& installed_;
  MethodHistories& histories_;

  std::mutex mutex_;
  std::unordered_map<runtime::MethodVersion*, Entry> entries_;
  std::unordered_map<const Recipe*, Fate> fates_;
};

} // namespace hunch::tiering
