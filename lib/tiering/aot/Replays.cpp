#include "tiering/aot/Replays.h"

#include "optimizer/Compilation.h"
#include "profile/MethodProfile.h"
#include "runtime/code/CompiledCode.h"
#include "support/Flags.h"
#include "tiering/aot/LoadedCache.h"
#include "tiering/compile/InstalledCode.h"
#include "tiering/detectors/Detector.h"
#include <llvm/ADT/STLExtras.h>

namespace hunch::tiering {

namespace {

using runtime::MethodVersion;

/// A method that runs less in this run is not worth its code.
const uint64_t kFirstTry = getenv("FIRST") ? atoi(getenv("FIRST")) : 16;
/// Code that is known to lose a bet is worth having only for a method that is this busy.
constexpr uint64_t kEventsForLostCode = 2000;
/// A method waits for cached code this many times as long as it would for LLVM's.
constexpr uint64_t kPatience = 4;
/// Each replay that fails multiplies the wait for the next.
constexpr uint64_t kBackOff = 4;
/// The graph may depend on objects that are still changing, as a method handle does at first.
constexpr unsigned kMostOtherGraphs = 3;
constexpr uint32_t kSearchesForLoopHead = 4096;

uint64_t eventsOf(MethodVersion& version, const MethodHistory& history) {
  const profile::MethodProfile& profile = profile::MethodProfile::of(version);
  const Counts profiled = unspentCounts(version, history);
  return profiled.invocations + profiled.backEdges + profile.unprofiledInvocations.count +
         profile.unprofiledBackEdges.count;
}

} // namespace

Replays::Replays(const Flags& flags, const LoadedCache& cache, const ClassIndex& classes, InstalledCode& installed,
                 MethodHistories& histories)
    : flags_(flags), cache_(cache), classes_(classes), installed_(installed), histories_(histories) {}

bool Replays::isWanted(Progress& progress, MethodVersion& version, bool isAtBackEdge, uint32_t retirements) {
  // Code that was only evicted can be had again.
  if (progress.state == Progress::State::Unfit ||
      (progress.state == Progress::State::Used && progress.retirements != retirements))
    return false;
  const std::optional<uint32_t> head = progress.recipe->osrBci;
  return (!head || (isAtBackEdge && flags_.UseOnStackReplacement)) && !installed_.hasOptimized(version, head);
}

bool Replays::isReady(runtime::Thread& thread, Progress& progress, MethodVersion& version, uint64_t events) {
  const uint64_t firstTry = progress.recipe->wasLost || progress.recipe->osrBci ? kEventsForLostCode : kFirstTry;
  const uint64_t due = flags_.TieredCompilation ? flags_.Tier4InvocationThreshold : flags_.CompileThreshold;
  if (events < progress.notBefore || (flags_.mode != ExecutionMode::Compile && events < std::min(firstTry, due)))
    return false;
  if (!progress.needs) progress.needs = std::make_unique<Needs>(Script::decode(progress.recipe->script));
  const Needs::Status status = progress.needs->check(thread, classes_, *version.method->holder);
  if (status == Needs::Status::Never) progress.state = Progress::State::Unfit;
  return status == Needs::Status::Met;
}

Replays::Advice Replays::advise(runtime::Thread& thread, MethodVersion& version, std::optional<uint32_t> loop) {
  const Plan* plan = cache_.findPlan(version);
  if (!plan) return {};
  if (plan->isSharedLoop && version.method->sharing != runtime::Sharing::Observed)
    version.method->sharing = runtime::Sharing::Loop;
  const MethodHistory history = histories_.of(version);
  const uint64_t events = eventsOf(version, history);
  // Odd, so that each loop of a nest gets some of the reports.
  Advice advice{.isWaiting = true,
                .distance =
                    std::min(std::max(events / 2, kFirstTry - std::min(events, kFirstTry)), Detector::kReportInterval) |
                    1};
  const auto taskFor = [&](const Progress& progress) {
    return CompileTask{&version, runtime::CompiledCode::kOptimizingTier, progress.recipe->osrBci, 0, true};
  };

  std::unique_lock lock(mutex_);
  Entry& entry = entries_[&version];
  if (entry.isBeingChecked) return advice;
  if (entry.chosen) {
    advice.task = taskFor(*entry.chosen); // The queue may have dropped it.
    return advice;
  }
  if (loop && entry.searchesLeft != 0) {
    --entry.searchesLeft;
    return {.isWaiting = true, .distance = 1};
  }
  if (entry.recipes.empty())
    for (const Recipe& recipe : plan->recipes) entry.recipes.push_back({&recipe});
  entry.isBeingChecked = true;
  lock.unlock();

  Progress* chosen = nullptr;
  bool hasHope = false;
  for (Progress& progress : entry.recipes) {
    if (chosen || !isWanted(progress, version, loop.has_value(), history.retirements)) continue;
    if (isReady(thread, progress, version, events)) chosen = &progress;
    hasHope |= progress.state != Progress::State::Unfit;
  }

  lock.lock();
  entry.isBeingChecked = false;
  entry.chosen = chosen;
  entry.events = events;
  if (!hasHope) return {};
  if (chosen) advice.task = taskFor(*chosen);
  const uint64_t threshold = flags_.TieredCompilation ? flags_.Tier4CompileThreshold : flags_.CompileThreshold;
  advice.isWaiting = chosen || (flags_.mode != ExecutionMode::Compile && events < kPatience * threshold);
  return advice;
}

std::unique_ptr<Replay> Replays::start(optimizer::Compilation& compilation) {
  MethodVersion& version = compilation.graph.version;
  std::unique_lock lock(mutex_);
  const Progress* chosen = entries_[&version].chosen;
  if (!chosen || chosen->recipe->osrBci != compilation.graph.osrBci) return nullptr;
  lock.unlock();
  return std::make_unique<Replay>(
      compilation, Script::decode(chosen->recipe->script), cache_, classes_,
      [this, &version, id = compilation.graph.compileId](Replay::Result result) { conclude(version, id, result); });
}

void Replays::conclude(MethodVersion& version, uint32_t compileId, Replay::Result result) {
  const uint32_t retirements = histories_.of(version).retirements;
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[&version];
  Progress& progress = *std::exchange(entry.chosen, nullptr);
  if (result == Replay::Result::Hit) {
    fates_[progress.recipe] = {compileId};
    progress = {.recipe = progress.recipe, .state = Progress::State::Used, .retirements = retirements};
    // Those behind it lost their bets even sooner.
    for (Progress& worse : std::span(&progress + 1, std::to_address(entry.recipes.end())))
      if (worse.recipe->wasLost && worse.recipe->osrBci == progress.recipe->osrBci)
        worse = {.recipe = worse.recipe, .state = Progress::State::Used, .retirements = UINT32_MAX};
    if (!progress.recipe->osrBci) return;
    entry.searchesLeft = kSearchesForLoopHead;
    return profile::MethodProfile::of(version).reportSoon();
  }
  if (result == Replay::Result::OtherGraph && progress.needs->demandEveryClass()) return;
  progress.notBefore = kBackOff * std::max(entry.events, kFirstTry * kBackOff);
  if (result == Replay::Result::TooEarly || ++progress.otherGraphs < kMostOtherGraphs) return;
  progress.state = Progress::State::Unfit;
  fates_.try_emplace(progress.recipe);
}

std::string Replays::explainMiss(MethodVersion& version, std::optional<uint32_t> osrBci) {
  runtime::Class& holder = *version.method->holder;
  const Catalogue& catalogue = cache_.catalogue();
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[&version];
  if (entry.isBeingChecked || entry.chosen) return "its cached code came too late";
  const auto best = llvm::find_if(entry.recipes, [&](const Progress& each) { return each.recipe->osrBci == osrBci; });
  if (best != entry.recipes.end()) {
    if (best->state == Progress::State::Used) return "its cached code has lost a bet";
    const std::string need = best->needs ? best->needs->describe(catalogue, classes_, holder) : "";
    if (!need.empty()) return need;
    return best->otherGraphs != 0 ? "a constant in its code has another value in this run"
                                  : "a constant in its code had not been set";
  }
  if (osrBci && !entry.recipes.empty()) return "the cache has no code for this loop";
  const std::string name = runtime::stableNameOf(holder);
  const bool hasChanged = !holder.isHidden && !catalogue.classNames.contains(holder.identity) &&
                          llvm::is_contained(llvm::make_second_range(catalogue.classNames), name);
  return hasChanged ? name + " has changed" : "it was not warm when the cache was written";
}

std::unordered_map<const Recipe*, Replays::Fate> Replays::fates() {
  const std::lock_guard lock(mutex_);
  return fates_;
}

void Replays::forgetDyingClasses() {
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [](const auto& entry) { return entry.first->isDying(); });
}

} // namespace hunch::tiering
