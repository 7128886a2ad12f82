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
    /// Cached code is to be expected, so the method needs neither a profile nor LLVM.
    bool isWaiting = false;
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
  struct Entry {
    std::vector<Progress> recipes;
    /// While one thread checks their needs, no other touches the recipes.
    bool isBeingChecked = false;
    /// The recipe that a compiler thread is to follow, or is following.
    Progress* chosen = nullptr;
    uint64_t events = 0;
    /// The reports that may still be spent to catch a loop at the head for which it has code.
    uint32_t searchesLeft = 0;
  };

  bool isWanted(Progress& progress, runtime::MethodVersion& version, bool isAtBackEdge, uint32_t retirements);
  bool isReady(runtime::Thread& thread, Progress& progress, runtime::MethodVersion& version, uint64_t events);
  void conclude(runtime::MethodVersion& version, uint32_t compileId, Replay::Result result);

  const Flags& flags_;
  const LoadedCache& cache_;
  const ClassIndex& classes_;
  InstalledCode& installed_;
  MethodHistories& histories_;

  std::mutex mutex_;
  std::unordered_map<runtime::MethodVersion*, Entry> entries_;
  std::unordered_map<const Recipe*, Fate> fates_;
};

} // namespace hunch::tiering
