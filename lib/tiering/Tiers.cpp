#include "tiering/Tiers.h"

#include "baseline/MethodShape.h"
#include "codegen/GuardSweep.h"
#include "codegen/Intrinsics.h"
#include "deopt/Deoptimizer.h"
#include "interpreter/Interpreter.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Unloading.h"
#include "runtime/guests/Specializations.h"
#include "runtime/threads/Threads.h"
#include "support/EventLog.h"
#include "support/Flags.h"
#include "support/Statistics.h"
#include "tiering/Plugins.h"
#include "tiering/aot/AotCache.h"
#include "tiering/compile/Compilers.h"
#include "tiering/detectors/Detector.h"
#include "tiering/policy/LoadedProfile.h"
#include "tiering/policy/Polisher.h"
#include "tiering/policy/ProfileSaver.h"
#include "tiering/policy/Scheduler.h"
#include <utility>

namespace hunch::tiering {

using profile::MethodProfile;
using runtime::CompiledCode;
using runtime::Method;
using runtime::MethodVersion;

struct Tiers::Parts {
  explicit Parts(runtime::Engine& engine)
      : engine(engine), flags(engine.flags()), interpreter(engine.codeCache()), plugins(flags), reporter(engine),
        installed(engine, interpreter, histories, reporter),
        deoptimizer(engine, [this](const auto& event) { onDeoptimization(event); }),
        compilers(engine, intrinsics, plugins, interpreter.compiledEntry(), installed, sweeper, histories, reporter) {}

  void onDeoptimization(const deopt::Deoptimization& event);
  void forgetDyingClasses(std::span<runtime::Class* const> living);

  runtime::Engine& engine;
  const Flags& flags;
  interpreter::Interpreter interpreter;
  codegen::Intrinsics intrinsics;
  std::unique_ptr<codegen::GuardSweep> sweep;
  Plugins plugins;
  Reporter reporter;
  MethodHistories histories;
  std::optional<LoadedProfile> loaded;
  std::atomic<bool> hasEnded = false;
  InstalledCode installed;
  CodeSweeper sweeper{engine, installed};
  ProfileSaver saver{engine, installed, histories};
  std::optional<AotCache> cache;
  bool hasWrittenCache = false; ///< Changed while the world is stopped.
  deopt::Deoptimizer deoptimizer;
  Compilers compilers;
  Scheduler scheduler{engine, installed, histories, compilers, loaded, cache};
  Polisher polisher{engine, installed, histories, compilers};
};

void Tiers::Parts::onDeoptimization(const deopt::Deoptimization& event) {
  // To the user that is a part of polishing, as OSR is a part of compiling.
  if (event.reason == TrapReason::Invalidated && event.code.isDraft() && event.code.meter->isOutgrown) {
    ++engine.statistics().framesOutOfDrafts;
    return MethodProfile::of(event.code.version->whole()).reportSoon();
  }
  reporter.deoptimized(event);
  scheduler.onDeoptimization(event);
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
  if (Detector* detector = scheduler.detector()) detector->forgetDyingClasses();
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
  parts_->scheduler.start();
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
      if (parts_->scheduler.detector() && parts_->flags.TieredStopAtLevel == CompiledCode::kOptimizingTier &&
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
  parts_->scheduler.onReport(thread, version, {});
}

const CompiledCode* Tiers::reportBackEdges(runtime::Thread& thread, MethodVersion& version, uint32_t bci) {
  return parts_->scheduler.onBackEdges(thread, version, bci);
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
  if (Detector* detector = parts_->scheduler.detector()) detector->collectionEnded();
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
