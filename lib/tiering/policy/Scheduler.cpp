#include "tiering/policy/Scheduler.h"

#include "baseline/MethodShape.h"
#include "deopt/Deoptimizer.h"
#include "profile/Contexts.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassRegistry.h"
#include "support/Flags.h"
#include "tiering/compile/Compilers.h"
#include "tiering/policy/Descent.h"
#include "tiering/policy/SharedMethods.h"

namespace hunch::tiering {

using profile::MethodProfile;
using runtime::CompiledCode;
using runtime::Method;
using runtime::MethodVersion;

namespace {

/// After so many calls, a version that is only to be inlined hands its calls back to the main one.
constexpr uint64_t kCallsOfOwnVersion = 1000;
/// Between the reports of a loop that a loaded profile wants compiled. A prime, so that each loop of a nest gets some.
constexpr uint64_t kEagerInterval = 127;
constexpr uint64_t kMostPatienceForCall = 25;
constexpr uint64_t kLongestUnprofiledRun = 64 * Detector::kReportInterval;

void reportAfter(MethodProfile& profile, Counts profiled, uint64_t unprofiled) {
  profile.invocations.reportAfter(profiled.invocations);
  profile.backEdges.reportAfter(profiled.backEdges);
  profile.unprofiledInvocations.reportAfter(unprofiled);
  profile.unprofiledBackEdges.reportAfter(unprofiled);
}

void stopReports(MethodProfile& profile) {
  reportAfter(profile, {Detector::kNever, Detector::kNever}, Detector::kNever);
}

} // namespace

Scheduler::Scheduler(runtime::Engine& engine, InstalledCode& installed, MethodHistories& histories,
                     Compilers& compilers, std::optional<LoadedProfile>& loaded, std::optional<AotCache>& cache)
    : engine_(engine), flags_(engine.flags()), installed_(installed), histories_(histories), compilers_(compilers),
      loaded_(loaded), cache_(cache) {}

void Scheduler::start() {
  detector_ = createDetector(engine_, histories_);
  isCompiling_ = true;
}

Situation Scheduler::assess(MethodVersion& version, const MethodHistory& history, bool isAtBackEdge,
                            LoadedProfile::Advice advice) {
  const auto loadOf = [](const CompilerPool& pool, const CompileQueue::Status& status) {
    return QueueLoad{status.waiting, pool.threadLimit()};
  };
  CompilerPool& optimizerPool = compilers_.optimizerPoolFor(version);
  const CompileQueue::Status optimizing = optimizerPool.queue().statusOf(version);
  const QueueLoad optimizerLoad = loadOf(optimizerPool, optimizing);
  const QueueLoad baselineLoad = loadOf(compilers_.baselinePool(), compilers_.baselinePool().queue().statusOf(version));
  const auto judge = [&](Goal goal, const QueueLoad& load, int feedback) {
    // A guest is profiled by the interpreter alone, which is too slow to stay in while the queue is long.
    const double scale = flags_.TieredCompilation && !version.followsGuest() ? load.scale(feedback) : 1;
    if (goal == Goal::Baseline) return detector_->judge(version, history, goal, scale);
    if (advice.isDue) return Heat{.isMethodHot = true, .isLoopHot = true};
    return detector_->judge(version, history, goal, scale * advice.patience);
  };
  const CompiledCode* baseline = version.baselineCode;
  return {
      .isAtBackEdge = isAtBackEdge,
      .baselineTier = baseline ? baseline->tier : 0,
      .isOptimized = version.optimizedCodeBytes != 0,
      .isTrivial = baseline::isTrivial(*version.method),
      .isCold = version.role == MethodVersion::Role::Cold,
      .followsGuest = version.followsGuest(),
      .optimizerHasBailedOut = history.optimizerHasBailedOut,
      .baselineHasBailedOut = history.baselineHasBailedOut,
      .awaitsOptimizer = optimizing.task.has_value(),
      .waitsInLine = optimizing.task && !optimizing.task->osrBci && !optimizing.isStarted &&
                     optimizing.started == optimizerLoad.threads,
      .needsEveryProfile = cache_ && cache_->isWriting(),
      .forBaseline = judge(Goal::Baseline, baselineLoad, flags_.Tier3LoadFeedback),
      .forOptimizer = judge(Goal::Optimizer, optimizerLoad, flags_.Tier4LoadFeedback),
      .optimizerLoad = optimizerLoad,
  };
}

void Scheduler::scheduleReport(MethodVersion& version, const MethodHistory& history, const Situation& now,
                               const Decision& decision, uint64_t longest) {
  MethodProfile& profile = MethodProfile::of(version);
  if (decision.isFinal) return stopReports(profile);
  Counts distance = detector_->untilReport(version, history, Goal::Optimizer);
  if (now.baselineTier == 0) {
    const Counts forBaseline = detector_->untilReport(version, history, Goal::Baseline);
    distance = {std::min(distance.invocations, forBaseline.invocations),
                std::min(distance.backEdges, forBaseline.backEdges)};
  }
  // A whole method is compiled only when it is called, and its back edges may have made it hot.
  const auto isHot = [](const Heat& heat) { return heat.isMethodHot || heat.isLoopHot; };
  if (now.isAtBackEdge && (isHot(now.forOptimizer) || (now.baselineTier == 0 && isHot(now.forBaseline))))
    distance.invocations = 1;
  if (loaded_ && !now.awaitsOptimizer && loaded_->expects(version)) {
    const Counts live = unspentCounts(version, history);
    distance = {std::min(distance.invocations, 1 + (live.invocations / 2)),
                std::min(distance.backEdges, kEagerInterval + (live.backEdges / 8))};
  }
  // While the optimizer's queue is long, thousands of methods wait at tier 2, and a report is not cheap.
  const uint64_t waited = profile.unprofiledEvents();
  reportAfter(profile, {std::min(distance.invocations, longest), std::min(distance.backEdges, longest)},
              std::min(std::clamp(waited / 2, Detector::kReportInterval, kLongestUnprofiledRun), longest));
}

// The code for one of a guest's loops has all that follows the loop too, and may cost as much as the whole function.
// So it is made only for a call that has been running for long.
void Scheduler::judgeGuestLoop(MethodVersion& version, const MethodHistory& history, Situation& now) {
  const MethodProfile& profile = MethodProfile::of(version);
  const Counts all = {profile.invocations.count + profile.unprofiledInvocations.count,
                      profile.backEdges.count + profile.unprofiledBackEdges.count};
  const bool wasCalled = all.invocations != history.atLatestCall.invocations;
  if (wasCalled) histories_.update(version, [&](MethodHistory& own) { own.atLatestCall = all; });
  const uint64_t patience = flags_.Tier4BackEdgeThreshold * std::min(all.invocations, kMostPatienceForCall);
  Heat& heat = now.forOptimizer;
  heat.hasShortLoops = all.invocations > 1 && (wasCalled || all.backEdges < history.atLatestCall.backEdges + patience);
  // Installing the code of a loop has spent the heat that it had.
  heat.isLoopHot |= !now.isAtBackEdge && history.hasHadLoopCode;
  now.awaitsCall = now.isAtBackEdge && heat.isLoopHot && heat.hasShortLoops;
}

void Scheduler::chooseProfiling(MethodVersion& version, const Situation& now, const Decision& decision) {
  const bool awaitsCode = now.awaitsOptimizer || now.awaitsCache || now.awaitsCall ||
                          decision.optimize != Decision::Optimize::Nothing || now.optimizerHasBailedOut;
  MethodProfile::of(version).awaitsCode = awaitsCode;
  if (now.awaitsCall) MethodProfile::of(version).unprofiledInvocations.reportAfter(1);
  if (CompiledCode* baseline = version.baselineCode; baseline && !awaitsCode && !now.isAtBackEdge)
    installed_.retire(*baseline);
}

void Scheduler::onReport(runtime::Thread& thread, MethodVersion& reporting, std::optional<uint32_t> loop) {
  MethodVersion& version = reporting.whole();
  const Method& method = *version.method;
  installed_.noteUse(version);
  if (!isCompiling_ || compilers_.hasStopped() || method.replacement ||
      !flags_.CompileCommand.mayCompile(method.holder->name, method.name, method.descriptor))
    return stopReports(MethodProfile::of(version));
  const bool trustsEarlierRuns = !engine_.classes().hasRedefinitions;
  const LoadedProfile::Advice advice =
      loaded_ && trustsEarlierRuns ? loaded_->advise(version, loop) : LoadedProfile::Advice();
  if (advice.isDue && advice.isForMethod) loop.reset();
  Replays* replays = cache_ && trustsEarlierRuns ? cache_->replays() : nullptr;
  const Replays::Advice cached =
      replays ? replays->advise(thread, loop ? reporting : version, loop) : Replays::Advice();
  if (cached.task) compilers_.request(thread, *cached.task);
  detector_->observe(version);
  if (!cached.isWaiting && !version.isInGuest && flags_.UseContextProfiles && flags_.UseTypeProfile &&
      flags_.Speculate && flags_.TieredStopAtLevel == 4)
    installed_.retireCallersOf(findSharedMethods(thread, version));
  const MethodHistory history = histories_.of(version);
  Situation now = assess(version, history, loop.has_value(), advice);
  now.awaitsCache = cached.isWaiting;
  now.isAtHostLoop = now.followsGuest && loop && !reporting.isForPosition();
  if (now.followsGuest) judgeGuestLoop(version, history, now);
  if (cached.wantsBaseline) now.forBaseline.isMethodHot = now.forBaseline.isLoopHot = true;
  Decision decision = decide(flags_, now);
  if (decision.optimize == Decision::Optimize::Method || history.isDescending) {
    // Code for the cache must not depend on the moment.
    const bool isDescending = flags_.BackgroundCompilation && !cache_ && isStillDescending(thread, version);
    histories_.update(version, [&](MethodHistory& own) { own.isDescending = isDescending; });
  }
  if (decision.optimize != Decision::Optimize::Nothing && !detector_->prepareToOptimize(version)) decision = {};
  const bool servesInlining = version.isForCall() && method.sharing != runtime::Sharing::Loop;
  if (servesInlining && (decision.optimize == Decision::Optimize::Method ||
                         unspentCounts(version, history).invocations >= kCallsOfOwnVersion)) {
    profile::routeContext(version, false);
    if (decision.optimize == Decision::Optimize::Method) decision = {};
  }
  scheduleReport(version, history, now, decision, now.isCold ? Detector::kReportInterval : cached.distance);
  if (now.followsGuest) chooseProfiling(version, now, decision);
  if (servesInlining) MethodProfile::of(version).invocations.reportAfter(kCallsOfOwnVersion / 4);
  if (decision.optimize == Decision::Optimize::Loop && !now.followsGuest)
    histories_.update(version, [&](MethodHistory& own) { own.awaitedLoop = loop; });
  if (decision.optimize != Decision::Optimize::Nothing)
    compilers_.request(thread, {loop ? &reporting : &version, CompiledCode::kOptimizingTier, loop, advice.priority});
  else if (decision.baselineTier != 0)
    compilers_.request(thread, {&version, decision.baselineTier, loop});
}

void Scheduler::onDeoptimization(const deopt::Deoptimization& event) {
  const bool hasLostNothing = event.reason == TrapReason::Forced || event.reason == TrapReason::Evicted;
  const runtime::Speculation* bet = hasLostNothing ? nullptr : event.speculation;
  const bool isUnderLimit =
      bet && !bet->assumption && std::cmp_less(++std::atomic_ref(bet->traps), flags_.PerBytecodeTrapLimit);
  if (event.reason == TrapReason::Unsettled && !isUnderLimit && event.code.status == CompiledCode::Status::InUse)
    histories_.update(event.code.version->whole(), [](MethodHistory& history) { ++history.unsettledRetirements; });
  // If the code is still good, a loop goes straight back in.
  if (hasLostNothing || isUnderLimit || detector_->toleratesExit(event))
    MethodProfile::of(event.code.version->whole()).backEdges.reportAfter(0);
  else
    installed_.retire(event.code);
  if (hasLostNothing) return;
  // What has changed must reach the profiles that the next compilation will read.
  for (const runtime::FrameRecipe& frame : event.state.frames) {
    MethodVersion& version = frame.position.version->whole();
    if (!version.isForCall() || &version == &event.code.version->whole()) continue;
    histories_.update(version, [&](MethodHistory& history) {
      history.spent.invocations = MethodProfile::of(version).invocations.count;
    });
    profile::routeContext(version, true);
  }
}

const CompiledCode* Scheduler::onBackEdges(runtime::Thread& thread, MethodVersion& version, uint32_t bci) {
  if (const CompiledCode* code = installed_.osrCodeAt(version, bci)) {
    MethodProfile& profile = MethodProfile::of(version.whole());
    reportAfter(profile, {1, Detector::kReportInterval}, Detector::kReportInterval);
    if (version.isForPosition()) profile.unprofiledInvocations.reportAfter(1);
    return code;
  }
  onReport(thread, version, bci);
  return installed_.osrCodeAt(version, bci);
}

} // namespace hunch::tiering
