#include "tiering/Tiers.h"

#include "baseline/MethodShape.h"
#include "codegen/GuardSweep.h"
#include "codegen/Intrinsics.h"
#include "deopt/Deoptimizer.h"
#include "interpreter/Interpreter.h"
#include "profile/Contexts.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Unloading.h"
#include "runtime/guests/Specializations.h"
#include "runtime/threads/Threads.h"
#include "support/EventLog.h"
#include "support/Flags.h"
#include "tiering/Plugins.h"
#include "tiering/aot/AotCache.h"
#include "tiering/compile/Compilers.h"
#include "tiering/detectors/Detector.h"
#include "tiering/policy/Descent.h"
#include "tiering/policy/LoadedProfile.h"
#include "tiering/policy/ProfileSaver.h"
#include "tiering/policy/SharedMethods.h"

#include "support/Statistics.h"
#include "tiering/policy/Polisher.h"
#include <utility>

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

struct Tiers::Parts {
  explicit Parts(runtime::Engine& engine)
      : engine(engine), flags(engine.flags()), interpreter(engine.codeCache()), plugins(flags), reporter(engine),
        installed(engine, interpreter, histories, reporter),
        deoptimizer(engine, [this](const auto& event) { onDeoptimization(event); }),
        compilers(engine, intrinsics, plugins, interpreter.compiledEntry(), installed, sweeper, histories, reporter) {}

  Situation assess(MethodVersion& version, const MethodHistory& history, bool isAtBackEdge,
                   LoadedProfile::Advice advice);
  /// `longest` bounds the distance to it.
  void scheduleReport(MethodVersion& version, const MethodHistory& history, const Situation& now,
                      const Decision& decision, uint64_t longest);
  void judgeGuestLoop(MethodVersion& version, const MethodHistory& history, Situation& now);
  /// For a version that follows its guest: baseline code is to run only while there is no more to profile.
  void chooseProfiling(MethodVersion& version, const Situation& now, const Decision& decision);
  /// `loop` is the bci of the loop head, at a back edge. Only then may `reporting` be for a guest position.
  void onReport(runtime::Thread& thread, MethodVersion& reporting, std::optional<uint32_t> loop);
  void onDeoptimization(const deopt::Deoptimization& event);
  void forgetDyingClasses(std::span<runtime::Class* const> living);

  runtime::Engine& engine;
  const Flags& flags;
  std::atomic<bool> isCompiling = false;
  interpreter::Interpreter interpreter;
  codegen::Intrinsics intrinsics;
  std::unique_ptr<codegen::GuardSweep> sweep;
  Plugins plugins;
  Reporter reporter;
  MethodHistories histories;
  std::optional<LoadedProfile> loaded;
  std::atomic<bool> hasEnded = false;
  std::unique_ptr<Detector> detector; ///< Once isCompiling is set.
  InstalledCode installed;
  CodeSweeper sweeper{engine, installed};
  ProfileSaver saver{engine, installed, histories};
  std::optional<AotCache> cache;
  bool hasWrittenCache = false; ///< Changed while the world is stopped.
  deopt::Deoptimizer deoptimizer;
  Compilers compilers;
  Polisher polisher{engine, installed, histories, compilers};
};

Situation Tiers::Parts::assess(MethodVersion& version, const MethodHistory& history, bool isAtBackEdge,
                               LoadedProfile::Advice advice) {
  const auto loadOf = [](const CompilerPool& pool, const CompileQueue::Status& status) {
    return QueueLoad{status.waiting, pool.threadLimit()};
  };
  CompilerPool& optimizerPool = compilers.optimizerPoolFor(version);
  const CompileQueue::Status optimizing = optimizerPool.queue().statusOf(version);
  const QueueLoad optimizerLoad = loadOf(optimizerPool, optimizing);
  const QueueLoad baselineLoad = loadOf(compilers.baselinePool(), compilers.baselinePool().queue().statusOf(version));
  const auto judge = [&](Goal goal, const QueueLoad& load, int feedback) {
    // A guest is profiled by the interpreter alone, which is too slow to stay in while the queue is long.
    const double scale = flags.TieredCompilation && !version.followsGuest() ? load.scale(feedback) : 1;
    if (goal == Goal::Baseline) return detector->judge(version, history, goal, scale);
    if (advice.isDue) return Heat{.isMethodHot = true, .isLoopHot = true};
    return detector->judge(version, history, goal, scale * advice.patience);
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
      .needsEveryProfile = cache && cache->isWriting(),
      .forBaseline = judge(Goal::Baseline, baselineLoad, flags.Tier3LoadFeedback),
      .forOptimizer = judge(Goal::Optimizer, optimizerLoad, flags.Tier4LoadFeedback),
      .optimizerLoad = optimizerLoad,
  };
}

void Tiers::Parts::scheduleReport(MethodVersion& version, const MethodHistory& history, const Situation& now,
                                  const Decision& decision, uint64_t longest) {
  MethodProfile& profile = MethodProfile::of(version);
  if (decision.isFinal) return stopReports(profile);
  Counts distance = detector->untilReport(version, history, Goal::Optimizer);
  if (now.baselineTier == 0) {
    const Counts forBaseline = detector->untilReport(version, history, Goal::Baseline);
    distance = {std::min(distance.invocations, forBaseline.invocations),
                std::min(distance.backEdges, forBaseline.backEdges)};
  }
  // A whole method is compiled only when it is called, and its back edges may have made it hot.
  const auto isHot = [](const Heat& heat) { return heat.isMethodHot || heat.isLoopHot; };
  if (now.isAtBackEdge && (isHot(now.forOptimizer) || (now.baselineTier == 0 && isHot(now.forBaseline))))
    distance.invocations = 1;
  if (loaded && !now.awaitsOptimizer && loaded->expects(version)) {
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
void Tiers::Parts::judgeGuestLoop(MethodVersion& version, const MethodHistory& history, Situation& now) {
  const MethodProfile& profile = MethodProfile::of(version);
  const Counts all = {profile.invocations.count + profile.unprofiledInvocations.count,
                      profile.backEdges.count + profile.unprofiledBackEdges.count};
  const bool wasCalled = all.invocations != history.atLatestCall.invocations;
  if (wasCalled) histories.update(version, [&](MethodHistory& own) { own.atLatestCall = all; });
  const uint64_t patience = flags.Tier4BackEdgeThreshold * std::min(all.invocations, kMostPatienceForCall);
  Heat& heat = now.forOptimizer;
  heat.hasShortLoops = all.invocations > 1 && (wasCalled || all.backEdges < history.atLatestCall.backEdges + patience);
  // Installing the code of a loop has spent the heat that it had.
  heat.isLoopHot |= !now.isAtBackEdge && history.hasHadLoopCode;
  now.awaitsCall = now.isAtBackEdge && heat.isLoopHot && heat.hasShortLoops;
}

void Tiers::Parts::chooseProfiling(MethodVersion& version, const Situation& now, const Decision& decision) {
  const bool awaitsCode = now.awaitsOptimizer || now.awaitsCache || now.awaitsCall ||
                          decision.optimize != Decision::Optimize::Nothing || now.optimizerHasBailedOut;
  MethodProfile::of(version).awaitsCode = awaitsCode;
  if (now.awaitsCall) MethodProfile::of(version).unprofiledInvocations.reportAfter(1);
  if (CompiledCode* baseline = version.baselineCode; baseline && !awaitsCode && !now.isAtBackEdge)
    installed.retire(*baseline);
}

void Tiers::Parts::onReport(runtime::Thread& thread, MethodVersion& reporting, std::optional<uint32_t> loop) {
  MethodVersion& version = reporting.whole();
  const Method& method = *version.method;
  installed.noteUse(version);
  if (!isCompiling || compilers.hasStopped() || method.replacement ||
      !flags.CompileCommand.mayCompile(method.holder->name, method.name, method.descriptor))
    return stopReports(MethodProfile::of(version));
  const bool trustsEarlierRuns = !engine.classes().hasRedefinitions;
  const LoadedProfile::Advice advice =
      loaded && trustsEarlierRuns ? loaded->advise(version, loop) : LoadedProfile::Advice();
  if (advice.isDue && advice.isForMethod) loop.reset();
  Replays* replays = cache && trustsEarlierRuns ? cache->replays() : nullptr;
  const Replays::Advice cached =
      replays ? replays->advise(thread, loop ? reporting : version, loop) : Replays::Advice();
  if (cached.task) compilers.request(thread, *cached.task);
  detector->observe(version);
  if (!cached.isWaiting && !version.isInGuest && flags.UseContextProfiles && flags.UseTypeProfile && flags.Speculate &&
      flags.TieredStopAtLevel == 4)
    installed.retireCallersOf(findSharedMethods(thread, version));
  const MethodHistory history = histories.of(version);
  Situation now = assess(version, history, loop.has_value(), advice);
  now.awaitsCache = cached.isWaiting;
  now.isAtHostLoop = now.followsGuest && loop && !reporting.isForPosition();
  if (now.followsGuest) judgeGuestLoop(version, history, now);
  if (cached.wantsBaseline) now.forBaseline.isMethodHot = now.forBaseline.isLoopHot = true;
  Decision decision = decide(flags, now);
  if (decision.optimize == Decision::Optimize::Method || history.isDescending) {
    // Code for the cache must not depend on the moment.
    const bool isDescending = flags.BackgroundCompilation && !cache && isStillDescending(thread, version);
    histories.update(version, [&](MethodHistory& own) { own.isDescending = isDescending; });
  }
  if (decision.optimize != Decision::Optimize::Nothing && !detector->prepareToOptimize(version)) decision = {};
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
    histories.update(version, [&](MethodHistory& own) { own.awaitedLoop = loop; });
  if (decision.optimize != Decision::Optimize::Nothing)
    compilers.request(thread, {loop ? &reporting : &version, CompiledCode::kOptimizingTier, loop, advice.priority});
  else if (decision.baselineTier != 0)
    compilers.request(thread, {&version, decision.baselineTier, loop});
}

void Tiers::Parts::onDeoptimization(const deopt::Deoptimization& event) {
  // To the user that is a part of polishing, as OSR is a part of compiling.
  if (event.reason == TrapReason::Invalidated && event.code.isDraft() && event.code.meter->isOutgrown) {
    ++engine.statistics().framesOutOfDrafts;
    return MethodProfile::of(event.code.version->whole()).reportSoon();
  }
  reporter.deoptimized(event);
  const bool hasLostNothing = event.reason == TrapReason::Forced || event.reason == TrapReason::Evicted;
  const runtime::Speculation* bet = hasLostNothing ? nullptr : event.speculation;
  const bool isUnderLimit =
      bet && !bet->assumption && std::cmp_less(++std::atomic_ref(bet->traps), flags.PerBytecodeTrapLimit);
  if (hasLostNothing || isUnderLimit || detector->toleratesExit(event))
    MethodProfile::of(event.code.version->whole()).backEdges.reportAt =
        0; // The code is still good: go straight back in.
  else
    installed.retire(event.code);
  if (hasLostNothing) return;
  // What has changed must reach the profiles that the next compilation will read.
  for (const runtime::FrameRecipe& frame : event.state.frames) {
    MethodVersion& version = frame.position.version->whole();
    if (!version.isForCall() || &version == &event.code.version->whole()) continue;
    histories.update(version, [&](MethodHistory& history) {
      history.spent.invocations = MethodProfile::of(version).invocations.count;
    });
    profile::routeContext(version, true);
  }
}

void Tiers::Parts::forgetDyingClasses(std::span<runtime::Class* const> living) {
  const auto forgetIn = [](const MethodVersion& version) {
    if (MethodProfile* profile = version.profile) profile->forgetDyingClasses();
  };
  for (const runtime::Class* type : living)
    for (const runtime::Revision* revision = type->revision; revision; revision = revision->previous)
      for (const Method& method : revision->methods) {
        forgetIn(method.main);
        if (!method.specializations) continue;
        forgetIn(method.specializations->cold);
        for (const MethodVersion* version : method.specializations->versions()) forgetIn(*version);
      }
  compilers.forgetDyingClasses();
  if (cache) cache->forgetDyingClasses();
  histories.forgetDyingClasses();
  if (isCompiling) detector->forgetDyingClasses();
  if (loaded) loaded->forgetDyingClasses();
  intrinsics.forgetDyingClasses();
  plugins.forgetDyingClasses();
  reporter.forgetDyingClasses();
}

Tiers::Tiers(runtime::Engine& engine) : parts_(std::make_unique<Parts>(engine)) { engine.setExecutor(*this); }

Tiers::~Tiers() { stopCompiling(); }

Expected<void> Tiers::configure(std::string library) {
  const Flags& flags = parts_->flags;
  if (auto checked = backend::Backend::checkPipeline(flags); !checked) return checked;
  if (flags.CountGuards || !flags.FailGuardsAt.empty()) {
    auto sweep = codegen::GuardSweep::create(flags.FailGuardsAt, parts_->engine.codeCache());
    if (!sweep) return sweep.error();
    parts_->sweep = std::move(*sweep);
    parts_->deoptimizer.reportTo(*parts_->sweep);
    parts_->compilers.compileFor(*parts_->sweep);
  }
  if (auto opened = parts_->reporter.open(); !opened) return opened;
  if (auto loaded = parts_->plugins.load(); !loaded) return loaded;
  for (const auto& [name, option] : parts_->plugins.features())
    parts_->engine.events().record("plugin", {{"feature", name}, {"off", option}});
  if (!flags.LoadProfile.empty()) {
    auto methods = profile::readProfile(flags.LoadProfile);
    if (!methods) return methods.error();
    parts_->compilers.startFrom(parts_->loaded.emplace(parts_->engine, parts_->histories, std::move(*methods)));
  }
  if (!flags.AOTCache.empty() || !flags.AOTCacheOutput.empty()) {
    AotCache& cache = parts_->cache.emplace(parts_->engine, std::move(library), parts_->installed, parts_->histories);
    parts_->compilers.use(cache);
    if (auto opened = cache.openOutput(); !opened) return opened;
  }
  return parts_->saver.open();
}

const Plugins& Tiers::plugins() const { return parts_->plugins; }

codegen::Intrinsics& Tiers::intrinsics() { return parts_->intrinsics; }

void Tiers::startCompiling() {
  parts_->saver.start();
  if (auto methods = parts_->cache ? parts_->cache->start() : std::vector<profile::SavedMethod>();
      !methods.empty() && !parts_->loaded)
    parts_->compilers.startFrom(parts_->loaded.emplace(parts_->engine, parts_->histories, std::move(methods)));
  if (parts_->flags.mode == ExecutionMode::Interpret) return;
  parts_->detector = createDetector(parts_->engine, parts_->histories);
  parts_->isCompiling = true;
  // What the library did to boot says nothing of what the program will ask of it.
  for (const runtime::Class* type : runtime::LoadedClasses(parts_->engine))
    for (Method& method : type->methods)
      if (method.main.profile) MethodProfile::of(method.main).clear();
}

void Tiers::stopCompiling() {
  parts_->compilers.stop();
  if (parts_->hasEnded.exchange(true)) return;
  if (parts_->sweep && parts_->flags.CountGuards) parts_->sweep->report(parts_->engine.events());
  parts_->reporter.ended();
  parts_->saver.save();
}

void Tiers::writeCache(std::string_view platformNotes) {
  stopCompiling();
  if (!parts_->cache || !parts_->cache->isWriting()) return;
  runtime::Threads& threads = parts_->engine.threads();
  runtime::Thread* caller = runtime::Thread::current();
  caller ? threads.stopAll(*caller) : threads.stopAll();
  if (!std::exchange(parts_->hasWrittenCache, true))
    parts_->cache->write(parts_->saver.gather(), platformNotes, [&] {
      if (parts_->isCompiling && parts_->flags.TieredStopAtLevel == CompiledCode::kOptimizingTier &&
          !parts_->engine.classes().hasRedefinitions)
        parts_->compilers.compileAhead();
    });
  threads.resumeAll();
}

std::string Tiers::readPlatformNotes() const { return LoadedCache::readPlatformNotes(parts_->flags.AOTCache); }

void Tiers::whileNotCompiling(runtime::Thread& thread, const std::function<void()>& action) {
  parts_->compilers.whileNotCompiling(thread, action);
}

const Method* Tiers::compiling() const {
  const MethodVersion* version = parts_->compilers.compiling();
  return version ? version->method : nullptr;
}

void Tiers::prepareClass(runtime::Class& type) {
  if (parts_->cache) parts_->cache->prepareClass(type);
}

Expected<void, bytecode::VerifyError> Tiers::verify(const runtime::Class& type, bytecode::ClassHierarchy& hierarchy) {
  return parts_->cache ? parts_->cache->verifications().verify(type, hierarchy)
                       : bytecode::verifyClass(*type.file, hierarchy);
}

void Tiers::prepareVersion(MethodVersion& version) {
  parts_->interpreter.prepare(version);
  parts_->reporter.prepared(version);
  if (version.body && version.role == MethodVersion::Role::Main && parts_->flags.mode != ExecutionMode::Interpret &&
      parts_->plugins.observes(*version.method))
    version.method->sharing = runtime::Sharing::Observed;
}

void Tiers::reportFullCache(runtime::CodePosition site, std::string_view label, std::string_view values) {
  parts_->reporter.wentGeneric(site, label, values);
}

void Tiers::reportAllocation(runtime::Thread& thread, const runtime::Class& type) {
  parts_->reporter.allocated(thread, type);
}

bool Tiers::reportArguments(runtime::CodePosition site, Method& callee, runtime::Arguments arguments) {
  return parts_->plugins.record(site, callee, arguments);
}

void Tiers::reportInvocations(runtime::Thread& thread, MethodVersion& version) {
  parts_->onReport(thread, version, {});
}

const CompiledCode* Tiers::reportBackEdges(runtime::Thread& thread, MethodVersion& version, uint32_t bci) {
  if (const CompiledCode* code = parts_->installed.osrCodeAt(version, bci)) {
    MethodProfile& profile = MethodProfile::of(version.whole());
    reportAfter(profile, {1, Detector::kReportInterval}, Detector::kReportInterval);
    if (version.isForPosition()) profile.unprofiledInvocations.reportAfter(1);
    return code;
  }
  parts_->onReport(thread, version, bci);
  return parts_->installed.osrCodeAt(version, bci);
}

void Tiers::reportUnlinkedExits(runtime::Thread& thread, MethodVersion& version, uint32_t bci) {
  CompiledCode* code = version.baselineCode;
  if (!code) return;
  // An instruction that fails to link would leave the next code in the same way. A request may come to nothing.
  const bool isLinked = baseline::isLinked(*version.method, bci);
  code->unlinkedExitsLeft = isLinked ? Detector::kReportInterval : 1;
  if (isLinked) parts_->compilers.request(thread, {&version, code->tier, std::nullopt});
}

void Tiers::reportDraft(runtime::Thread& thread, CompiledCode& draft) { parts_->polisher.onReport(thread, draft); }

void Tiers::forgetDead(const runtime::Unloading& unloading) {
  if (unloading.isUnderWay) parts_->saver.remember(unloading.dying);
  const bool hasInvalidated = parts_->installed.invalidateDead(unloading.isUnderWay);
  if (hasInvalidated) deopt::Deoptimizer::evictFrames(parts_->engine);
  parts_->sweeper.afterFullCollection(hasInvalidated || unloading.isUnderWay);
  if (unloading.isUnderWay) parts_->forgetDyingClasses(unloading.living);
}

void Tiers::collectionEnded() {
  if (parts_->isCompiling) parts_->detector->collectionEnded();
}

void Tiers::invalidate(runtime::Thread& thread, std::span<runtime::Assumption* const> assumptions,
                       const runtime::Class* culprit) {
  if (!parts_->installed.reliesOnAny(assumptions)) return;
  // Code is freed only while the world is stopped, so it is stopped first.
  runtime::Threads& threads = parts_->engine.threads();
  threads.stopAll(thread);
  parts_->installed.invalidate(assumptions, culprit);
  deopt::Deoptimizer::evictFrames(parts_->engine);
  threads.resumeAll();
}

void Tiers::forwardCalls(std::span<Method* const> replaced) {
  parts_->installed.invalidateReplaced();
  deopt::Deoptimizer::evictFrames(parts_->engine);
  for (Method* method : replaced) parts_->interpreter.forwardCalls(*method);
}

void Tiers::invalidateDependents(runtime::Thread& thread, runtime::Dependency dependency, std::string_view cause) {
  runtime::Threads& threads = parts_->engine.threads();
  threads.stopAll(thread);
  parts_->installed.invalidate(dependency, cause);
  deopt::Deoptimizer::evictFrames(parts_->engine);
  threads.resumeAll();
}

} // namespace hunch::tiering
