#include "tiering/compile/Compilers.h"

#include "draft/Drafter.h"
#include "heap/metadata/LowMemory.h"
#include "ir/Listings.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/code/CodeCache.h"
#include "support/EventLog.h"
#include "support/Log.h"
#include "tiering/Plugins.h"
#include "tiering/aot/AotCache.h"
#include "tiering/aot/WarmMethods.h"
#include "tiering/policy/LoadedProfile.h"

namespace hunch::tiering {

using codegen::Bailout;
using runtime::CompiledCode;
using Clock = std::chrono::steady_clock;

namespace {

/// Of PolishThreshold, for which a draft with probes runs. The one before it has run for all of that.
constexpr double kProbedShare = 0.5;

size_t baselineThreads(const Flags& flags) {
  return flags.TieredStopAtLevel < 4 ? flags.CICompilerCount : std::max(flags.CICompilerCount / 3, 1);
}

size_t optimizerThreads(const Flags& flags) {
  const int others = flags.TieredCompilation ? static_cast<int>(baselineThreads(flags)) : 0;
  return std::max(flags.CICompilerCount - others, 1);
}

/// What describes tier-4 code is several times as large as that code.
void trim(CompiledCode& code, bool isLogged) {
  code.states.shrink_to_fit();
  if (!isLogged)
    for (runtime::Speculation& bet : code.speculations) std::string().swap(bet.evidence);
}

bool endedAs(const codegen::Outcome<>& outcome, Bailout::Kind kind) { return !outcome && outcome.error().kind == kind; }

} // namespace

Compilers::Compilers(runtime::Engine& engine, const codegen::Intrinsics& intrinsics, const Plugins& plugins,
                     const void* interpretCall, InstalledCode& installed, CodeSweeper& sweeper,
                     MethodHistories& histories, const Reporter& reporter)
    : engine_(engine), intrinsics_(intrinsics), plugins_(plugins),
      routines_(baseline::generateRoutines(engine, interpretCall)), installed_(installed), sweeper_(sweeper),
      histories_(histories), reporter_(reporter),
      baselinePool_(context_, baselineThreads(engine.flags()), [this] { return makeBaselineWorker(); }),
      llvmPool_(context_, optimizerThreads(engine.flags()), [this] { return makeOptimizerWorker(false); }),
      draftPool_(context_, baselineThreads(engine.flags()), [this] { return makeOptimizerWorker(true); }),
      replayPool_(context_, optimizerThreads(engine.flags()), [this] { return makeOptimizerWorker(false); }) {}

CompilerPool::Worker Compilers::makeBaselineWorker() {
  auto compiler = std::make_shared<baseline::Compiler>(intrinsics_, routines_);
  return [this, compiler](runtime::Thread&, const CompileTask& task) {
    run(task, [&](uint32_t compileId) { return compileBaseline(*compiler, task, compileId); });
  };
}

CompilerPool::Worker Compilers::makeOptimizerWorker(bool drafts) {
  auto backend = std::make_shared<backend::Backend>(engine_.codeCache(), engine_.flags());
  auto drafter = drafts ? std::make_shared<draft::Drafter>(engine_.codeCache()) : nullptr;
  return [this, backend, drafter](runtime::Thread& thread, const CompileTask& task) {
    // The task may have been asked for just as an earlier one was ending, or its draft may have lost a bet since.
    if (!task.isReplay && installed_.optimizedIdOf(*task.version, task.osrBci) != task.replaces) return;
    run(task, [&](uint32_t compileId) { return optimize(thread, *backend, drafter.get(), task, compileId); });
  };
}

CompilerPool& Compilers::optimizerPoolFor(runtime::MethodVersion& version) {
  const Flags& flags = engine_.flags();
  const runtime::Method& method = *version.method;
  const bool needsLlvm = !flags.UseDrafts || !draft::Drafter::canServe(flags) || plugins_.replacesOptimizer() ||
                         (cache_ && cache_->isWriting()) || ir::wantsListing(method, flags.PrintLLVM) ||
                         ir::wantsListing(method, flags.PrintObjectCode) ||
                         histories_.of(version.whole()).isUndraftable;
  return needsLlvm ? llvmPool_ : draftPool_;
}

void Compilers::startFrom(LoadedProfile& profile) {
  loadedProfile_ = &profile;
  if (engine_.flags().TieredStopAtLevel == CompiledCode::kOptimizingTier)
    rehearsal_ = std::jthread([this] { backend::Backend::rehearse(engine_.flags()); });
}

void Compilers::request(runtime::Thread& thread, const CompileTask& task) {
  CompilerPool& optimizing = task.isReplay        ? replayPool_
                             : task.addsProbes    ? draftPool_
                             : task.replaces != 0 ? llvmPool_
                                                  : optimizerPoolFor(*task.version);
  CompilerPool& pool = task.tier == CompiledCode::kOptimizingTier ? optimizing : baselinePool_;
  pool.request(thread, task, [&] { reporter_.hot(task); });
}

void Compilers::whileNotCompiling(runtime::Thread& thread, const std::function<void()>& action) {
  std::optional<CompilationGate::Pass> pass;
  {
    const runtime::StoppedScope stopped(thread);
    pass.emplace(context_.gate, CompilationGate::Access::Exclusive);
  }
  action();
}

void Compilers::stop() {
  hasStopped_ = true;
  for (CompilerPool* pool : pools()) pool->queue().close();
}

void Compilers::forgetDyingClasses() {
  for (CompilerPool* pool : pools()) pool->queue().forgetDyingClasses();
}

const runtime::MethodVersion* Compilers::compiling() {
  for (const CompilerPool* pool : pools())
    if (const runtime::MethodVersion* version = pool->compiling()) return version;
  return nullptr;
}

void Compilers::run(const CompileTask& task, const std::function<codegen::Outcome<>(uint32_t)>& compile) {
  if (task.version->method->replacement) return;
  const CpuTicks::Scope compiling(engine_.events().ticks(), task.tier == CompiledCode::kOptimizingTier
                                                                ? Activity::Optimizer
                                                                : Activity::BaselineCompiler);
  const uint32_t compileId = ++lastCompileId_;
  // A compilation makes the profiles and the cells of what it inlines.
  codegen::Outcome<> result = heap::lowMemoryLevel() == heap::LowMemoryLevel::Exhausted
                                  ? Bailout::refused("there is no room left for class metadata")
                                  : compile(compileId);
  while (endedAs(result, Bailout::Kind::CodeCacheFull) && !hasStopped_ && sweeper_.makeRoom())
    result = compile(compileId);
  if (hasStopped_ || endedAs(result, Bailout::Kind::Premature)) return;
  if (endedAs(result, Bailout::Kind::CodeCacheFull) && !engine_.flags().UseCodeCacheFlushing) {
    if (!hasStopped_.exchange(true))
      warn("the code cache is full, so nothing more will be compiled; try a larger -XX:ReservedCodeCacheSize");
    return stop();
  }
  if (endedAs(result, Bailout::Kind::FellBack)) {
    reporter_.fellBack(task, compileId, result.error().reason);
    return installed_.makePlain(task.version->whole());
  }
  if (!result) {
    histories_.update(task.version->whole(), [&](MethodHistory& history) {
      bool& ofOptimizer = task.replaces != 0 ? history.isUnpolishable : history.optimizerHasBailedOut;
      (task.tier == CompiledCode::kOptimizingTier ? ofOptimizer : history.baselineHasBailedOut) = true;
    });
    reporter_.bailedOut(task, compileId, result.error().reason);
    profile::MethodProfile::of(task.version->whole()).reportSoon();
  }
  sweeper_.sweepIfDue();
}

codegen::Outcome<> Compilers::compileBaseline(baseline::Compiler& compiler, const CompileTask& task,
                                              uint32_t compileId) {
  const Clock::time_point start = Clock::now();
  codegen::Outcome<baseline::Result> compilation = plugins_.compile(compiler, *task.version, task.tier);
  if (!compilation) return compilation.error();
  if (hasStopped_) return {};
  compilation->code->compileId = compileId;
  compilation->code->osrBci = task.osrBci;
  const auto announce = [&](const CompiledCode& accepted) {
    reporter_.compiled(accepted, *compilation, Clock::now() - start);
  };
  // The method may have been told to report no more, since this code was on its way.
  if (!installed_.installBaseline(std::move(compilation->code), announce))
    profile::MethodProfile::of(*task.version).reportSoon();
  return {};
}

std::unique_ptr<CacheUse> Compilers::prepare(runtime::Thread& thread, optimizer::Compilation& compilation,
                                             bool isReplay) {
  const Flags& flags = engine_.flags();
  // Each lost bet is dropped at the next compilation. This also bounds a method that has very many to lose.
  const MethodHistory history = histories_.of(compilation.graph.version.whole());
  compilation.retirements = history.retirements - std::min(history.unsettledRetirements, history.retirements);
  compilation.isDescending = history.isDescending;
  compilation.speculates =
      flags.Speculate && std::cmp_less(compilation.retirements, flags.PerMethodRecompilationCutoff);
  compilation.sweep = sweep_;

  std::unique_ptr<CacheUse> use;
  // What an earlier run has kept is about the methods that classes were defined with.
  const bool knowsEveryMethod = !engine_.classes().hasRedefinitions;
  if (knowsEveryMethod && isReplay) {
    use = cache_->replays()->start(compilation);
  } else if (knowsEveryMethod) {
    if (LoadedProfile* profile = loadedProfile_ || !cache_ ? loadedProfile_ : cache_->profiles())
      profile->attach(thread, compilation);
    if (cache_) use = cache_->record(compilation);
  }
  // Cached code has a map, so that a run with an event log can use it too.
  compilation.graph.wantsCodeMap = use || engine_.events().ticks().isEnabled();
  return use;
}

codegen::Outcome<> Compilers::optimize(runtime::Thread& thread, backend::Backend& backend, draft::Drafter* drafter,
                                       const CompileTask& task, uint32_t compileId) {
  const Clock::time_point start = Clock::now();
  runtime::MethodVersion& version = *task.version;
  optimizer::Compilation compilation(thread, engine_.flags(), intrinsics_, plugins_.extensions(), version, task.osrBci);
  compilation.graph.compileId = compileId;
  if (drafter) {
    compilation.graph.meter = std::make_shared<runtime::DraftMeter>();
    compilation.graph.meter->hasProbes = task.addsProbes;
  }
  const std::unique_ptr<CacheUse> cacheUse = prepare(thread, compilation, task.isReplay);
  if (task.isReplay && !cacheUse) return {};
  if (task.replaces != 0) {
    compilation.isPremature = nullptr;
    compilation.draftProbes = installed_.readProbes(version, task.osrBci);
  }
  backend.useStore(cacheUse.get());
  auto code = plugins_.compile(compilation, backend, drafter);
  if (compilation.isHuge)
    histories_.update(version.whole(), [](MethodHistory& history) { history.isUnpolishable = true; });

  const bool isFromCache = cacheUse && cacheUse->hasHit();
  std::string miss;
  if (Replays* replays = cache_ ? cache_->replays() : nullptr;
      replays && code && !isFromCache && !engine_.classes().hasRedefinitions) {
    const runtime::RunningScope running(thread);
    miss = replays->explainMiss(version, task.osrBci);
  }
  const auto announce = [&](const CompiledCode& accepted) {
    reporter_.compiled(accepted, compilation, Clock::now() - start, isFromCache);
    if (!miss.empty()) reporter_.missedCache(accepted, miss);
    for (const optimizer::InliningDecision& decision : compilation.inlining)
      if (decision.verdict.inlines() && &decision.callee->main != &version)
        histories_.update(const_cast<runtime::MethodVersion&>(decision.callee->main),
                          [](MethodHistory& history) { history.wasInlined = true; });
  };
  if (code) {
    (*code)->compileId = compileId;
    if ((*code)->isDraft())
      (*code)->meter->reportAfter(engine_.flags().PolishThreshold * (task.addsProbes ? kProbedShare : 1));
    trim(**code, engine_.events().enabled());
  }
  const bool isInstalled =
      code && !hasStopped_ && installed_.installOptimized(std::move(*code), task.replaces, announce);
  if (cacheUse) cacheUse->finish(isInstalled);
  if (isInstalled) return {};
  for (runtime::Root root : compilation.graph.roots) engine_.codeConstants().remove(root);
  if (code) return {};
  if (!drafter || code.error().kind != Bailout::Kind::Refused) return code.error();
  // LLVM has fewer limits.
  histories_.update(version.whole(), [](MethodHistory& history) { history.isUndraftable = true; });
  profile::MethodProfile::of(version.whole()).reportSoon();
  return {};
}

void Compilers::optimizeAhead(runtime::Thread& thread, backend::Backend& backend, const CompileTask& task) {
  if (cache_->isFull()) return;
  optimizer::Compilation compilation(thread, engine_.flags(), intrinsics_, plugins_.extensions(), *task.version,
                                     task.osrBci);
  const std::unique_ptr<CacheUse> recording = prepare(thread, compilation, false);
  compilation.isPremature = nullptr;
  backend.useStore(recording.get());
  const auto code = plugins_.compile(compilation, backend);
  recording->finish(code || code.error().kind == Bailout::Kind::CodeCacheFull);
  for (runtime::Root root : compilation.graph.roots) engine_.codeConstants().remove(root);
  if (!code) return;
  // Later compilations leave large code uninlined, as they would have in a longer run.
  if (!task.osrBci) task.version->optimizedCodeBytes = (*code)->memory.size();
  engine_.codeCache().release((*code)->memory);
}

void Compilers::compileAhead() {
  tiering::compileAhead(engine_, findWarmMethods(engine_, installed_, histories_), [this]() -> CompilerPool::Worker {
    auto backend = std::make_shared<backend::Backend>(engine_.codeCache(), engine_.flags());
    return [this, backend](runtime::Thread& thread, const CompileTask& task) { optimizeAhead(thread, *backend, task); };
  });
}

} // namespace hunch::tiering
