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

// These are in events: invocations and back edges.

/// Until then, a caller's code may make a method's own unnecessary.
constexpr uint64_t kFirstTry = 500;
/// By then a method has linked most of what it names.
constexpr uint64_t kEventsForBaseline = 3;
/// Code that is known to lose a bet is worth having only for a method that is this busy.
constexpr uint64_t kEventsForLostCode = 2000;
/// With a cache, LLVM's threshold is this many times the usual. Its threads would otherwise be as busy as ever, with
/// methods that have little to gain.
constexpr uint64_t kPatience = 10;
/// Each replay that fails multiplies the wait for the next.
constexpr uint64_t kBackOff = 4;
/// The graph may depend on objects that are still changing, as a method handle does at first.
constexpr unsigned kMostOtherGraphs = 3;
/// Between reports. A prime, so that each loop of a nest gets some.
constexpr uint64_t kLongestDistance = 4099;
constexpr uint64_t kReportsWhileWaiting = 300;
/// OSR code is entered only by a report at its own loop head, which in a nest may be a rare one.
constexpr uint32_t kSearchesForLoopHead = 4096;

uint64_t patienceOf(const Flags& flags) {
  if (flags.mode == ExecutionMode::Compile) return 0;
  if (!flags.TieredCompilation) return flags.CompileThreshold;
  return flags.BackgroundCompilation ? kPatience * flags.Tier4CompileThreshold : flags.Tier4InvocationThreshold;
}

} // namespace

Replays::Replays(const Flags& flags, const LoadedCache& cache, const ClassIndex& classes, InstalledCode& installed,
                 MethodHistories& histories)
    : flags_(flags), patience_(patienceOf(flags)), cache_(cache), classes_(classes), installed_(installed),
      histories_(histories) {}

bool Replays::isWanted(const Progress& progress, const MethodVersion& version, const Moment& now) {
  if (progress.state == Progress::State::Unfit) return false;
  // Code that was only evicted can be had again.
  if (progress.state == Progress::State::Used && progress.retirements != now.retirements) return false;
  const std::optional<uint32_t> head = progress.recipe->osrBci;
  return (!head || (now.isAtBackEdge && flags_.UseOnStackReplacement)) && installed_.optimizedIdOf(version, head) == 0;
}

uint64_t Replays::firstTryOf(const Plan& plan, const Recipe& recipe) const {
  // If the earlier run does not show that it will pay, this one has to.
  const uint64_t soonest = recipe.wasLost || recipe.osrBci ? kEventsForLostCode : kFirstTry;
  return std::min(plan.events >= recipe.cost ? soonest : recipe.cost, patience_ / 2);
}

bool Replays::isReady(runtime::Thread& thread, Progress& progress, MethodVersion& version) {
  if (!progress.needs) progress.needs = std::make_unique<Needs>(Script::decode(progress.recipe->script));
  const Needs::Status status = progress.needs->check(thread, classes_, *version.method->holder);
  if (status == Needs::Status::Never) progress.state = Progress::State::Unfit;
  return status == Needs::Status::Met;
}

bool Replays::consultRecipes(runtime::Thread& thread, MethodVersion& version, const Plan& plan, const Moment& now,
                             Advice& advice) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[&version];
  if (entry.recipes.empty())
    for (const Recipe& recipe : plan.recipes)
      entry.recipes.push_back({.recipe = &recipe, .notBefore = firstTryOf(plan, recipe)});
  if (now.isAtBackEdge && entry.searchesLeft != 0) {
    --entry.searchesLeft;
    advice.distance = 1;
    return true;
  }

  const uint64_t usualDistance =
      std::min(std::max(now.events / 4, patience_ / kReportsWhileWaiting), kLongestDistance) | 1;
  uint64_t distance = entry.isBeingChecked || entry.chosen ? usualDistance : UINT64_MAX;
  if (!entry.isBeingChecked && !entry.chosen) {
    entry.isBeingChecked = true;
    lock.unlock();
    Progress* chosen = nullptr;
    for (Progress& progress : entry.recipes) {
      if (chosen || !isWanted(progress, version, now)) continue;
      const bool isDue = now.events >= progress.notBefore;
      if (isDue && isReady(thread, progress, version)) chosen = &progress;
      if (progress.state != Progress::State::Unfit)
        distance = std::min(distance, isDue ? usualDistance : progress.notBefore - now.events);
    }
    lock.lock();
    entry.isBeingChecked = false;
    entry.chosen = chosen;
    entry.chosenAt = now;
  }
  // It is asked for again each time, since the queue may have dropped it.
  if (entry.chosen)
    advice.task = {&version, runtime::CompiledCode::kOptimizingTier, entry.chosen->recipe->osrBci, 0, true};
  advice.distance = std::min(advice.distance, distance);
  return distance != UINT64_MAX;
}

Replays::Advice Replays::advise(runtime::Thread& thread, MethodVersion& version, std::optional<uint32_t> loop) {
  const MethodHistory history = histories_.of(version.whole());
  const Counts profiled = unspentCounts(version.whole(), history);
  const uint64_t unprofiled = profile::MethodProfile::of(version.whole()).unprofiledEvents();
  const Moment now{loop.has_value(), history.retirements,
                   profiled.invocations + profiled.backEdges + unprofiled -
                       std::min(unprofiled, history.spentUnprofiled)};

  Advice advice;
  bool hasHope = false;
  if (const Plan* plan = cache_.findPlan(version)) {
    std::atomic<runtime::Sharing>& sharing = version.method->sharing;
    if (plan->isSharedLoop && sharing != runtime::Sharing::Observed) sharing = runtime::Sharing::Loop;
    advice.wantsBaseline = now.events >= kEventsForBaseline;
    if (!advice.wantsBaseline) advice.distance = kEventsForBaseline - now.events;
    hasHope =
        !plan->recipes.empty() && !history.optimizerHasBailedOut && consultRecipes(thread, version, *plan, now, advice);
  }
  if (now.events >= patience_ && !history.hasOutrunCache)
    histories_.update(version.whole(), [](MethodHistory& own) { own.hasOutrunCache = true; });
  // A run that writes the cache again needs the profiles of the methods that it is to add.
  const bool mayWait =
      hasHope || (flags_.AOTCacheOutput.empty() && flags_.BackgroundCompilation && flags_.TieredCompilation);
  advice.isWaiting = advice.task || (mayWait && now.events < patience_ && !history.hasOutrunCache);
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
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[&version];
  Progress& progress = *std::exchange(entry.chosen, nullptr);
  if (result == Replay::Result::Hit) {
    fates_[progress.recipe] = {compileId};
    progress = {.recipe = progress.recipe,
                .state = Progress::State::Used,
                .retirements = entry.chosenAt.retirements,
                .notBefore = std::min(kFirstTry, patience_ / 2)};
    // Those behind it lost their bets even sooner.
    for (Progress& worse : std::span(&progress + 1, std::to_address(entry.recipes.end())))
      if (worse.recipe->wasLost && worse.recipe->osrBci == progress.recipe->osrBci)
        worse = {.recipe = worse.recipe, .state = Progress::State::Used, .retirements = UINT32_MAX};
    if (!progress.recipe->osrBci) return;
    if (version.isForPosition()) return; // The interpreter knows where to enter it.
    entry.searchesLeft = kSearchesForLoopHead;
    return profile::MethodProfile::of(version).reportSoon();
  }
  if (result == Replay::Result::OtherGraph && progress.needs->demandEveryClass()) return;
  progress.notBefore = kBackOff * std::max<uint64_t>(entry.chosenAt.events, 1);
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
    std::string need = best->needs ? best->needs->describe(catalogue, classes_, holder) : "";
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
