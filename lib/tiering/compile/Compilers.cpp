#include "tiering/compile/Compilers.h"

#include "heap/metadata/LowMemory.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "support/EventLog.h"
#include "support/Log.h"
#include "tiering/Plugins.h"
#include "tiering/policy/LoadedProfile.h"

namespace hunch::tiering {

using codegen::Bailout;
using runtime::CompiledCode;
using Clock = std::chrono::steady_clock;

namespace {

size_t baselineThreads(const Flags& flags) {
  return flags.TieredStopAtLevel < 4 ? flags.CICompilerCount : std::max(flags.CICompilerCount / 3, 1);
}

size_t optimizerThreads(const Flags& flags) {
  const int others = flags.TieredCompilation ? static_cast<int>(baselineThreads(flags)) : 0;
  return std::max(flags.CICompilerCount - others, 1);
}

bool endedAs(const codegen::Outcome<>& outcome, Bailout::Kind kind) { return !outcome && outcome.error().kind == kind; }

} // namespace

Compilers::Compilers(runtime::Engine& engine, const codegen::Intrinsics& intrinsics, const Plugins& plugins,
                     const void* interpretCall, InstalledCode& installed, CodeSweeper& sweeper,
                     MethodHistories& histories, const Reporter& reporter)
    : engine_(engine), intrinsics_(intrinsics), plugins_(plugins),
      routines_(baseline::generateRoutines(engine, interpretCall)), installed_(installed), sweeper_(sweeper),
      histories_(histories), reporter_(reporter),
      baselinePool_(engine, gate_, baselineThreads(engine.flags()), [this] { return makeBaselineWorker(); }),
      optimizerPool_(engine, gate_, optimizerThreads(engine.flags()), [this] { return makeOptimizerWorker(); }) {}

CompilerPool::Worker Compilers::makeBaselineWorker() {
  auto compiler = std::make_shared<baseline::Compiler>(intrinsics_, routines_);
  return [this, compiler](runtime::Thread&, const CompileTask& task) {
    run(task, [&](uint32_t compileId) { return compileBaseline(*compiler, task, compileId); });
  };
}

CompilerPool::Worker Compilers::makeOptimizerWorker() {
  auto backend = std::make_shared<backend::Backend>(engine_.codeCache(), engine_.flags());
  return [this, backend](runtime::Thread& thread, const CompileTask& task) {
    // The task may have been asked for just as an earlier one was ending.
    if (task.osrBci ? installed_.osrCodeAt(*task.version, *task.osrBci) != nullptr
                    : task.version->optimizedCodeBytes != 0)
      return;
    run(task, [&](uint32_t compileId) { return optimize(thread, *backend, task, compileId); });
  };
}

void Compilers::startFrom(LoadedProfile& profile) {
  loadedProfile_ = &profile;
  if (engine_.flags().TieredStopAtLevel == CompiledCode::kOptimizingTier)
    rehearsal_ = std::jthread([this] { backend::Backend::rehearse(engine_.flags()); });
}

void Compilers::request(runtime::Thread& thread, const CompileTask& task) {
  CompilerPool& pool = task.tier == CompiledCode::kOptimizingTier ? optimizerPool_ : baselinePool_;
  pool.request(thread, task, [&] { reporter_.hot(task); });
}

void Compilers::whileNotCompiling(runtime::Thread& thread, const std::function<void()>& action) {
  std::optional<CompilationGate::Pass> pass;
  {
    const runtime::StoppedScope stopped(thread);
    pass.emplace(gate_, CompilationGate::Access::Exclusive);
  }
  action();
}

void Compilers::stop() {
  hasStopped_ = true;
  baselinePool_.queue().close();
  optimizerPool_.queue().close();
}

const runtime::MethodVersion* Compilers::compiling() const {
  const runtime::MethodVersion* version = baselinePool_.compiling();
  return version ? version : optimizerPool_.compiling();
}

void Compilers::run(const CompileTask& task, const std::function<codegen::Outcome<>(uint32_t)>& compile) {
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
  if (!result) {
    histories_.update(*task.version, [&](MethodHistory& history) {
      (task.tier == CompiledCode::kOptimizingTier ? history.optimizerHasBailedOut : history.baselineHasBailedOut) =
          true;
    });
    reporter_.bailedOut(task, compileId, result.error().reason);
    profile::MethodProfile::of(*task.version).reportSoon();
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

codegen::Outcome<> Compilers::optimize(runtime::Thread& thread, backend::Backend& backend, const CompileTask& task,
                                       uint32_t compileId) {
  const Clock::time_point start = Clock::now();
  runtime::MethodVersion& version = *task.version;
  const Flags& flags = engine_.flags();
  // Each lost bet is dropped at the next compilation. This also bounds a method that has very many to lose.
  const uint32_t retirements = histories_.of(version).retirements;
  const bool isSettled = retirements >= static_cast<uint32_t>(flags.PerMethodRecompilationCutoff);
  optimizer::Compilation compilation(thread, flags, intrinsics_, plugins_.extensions(), version, task.osrBci);
  compilation.speculates = flags.Speculate && !isSettled;
  compilation.retirements = retirements;
  compilation.sweep = sweep_;
  compilation.graph.compileId = compileId;
  compilation.graph.wantsCodeMap = engine_.events().ticks().isEnabled();
  if (loadedProfile_) loadedProfile_->attach(thread, compilation);
  auto code = plugins_.compile(compilation, backend);
  if (code && !hasStopped_) {
    (*code)->compileId = compileId;
    const auto announce = [&](const CompiledCode& accepted) {
      reporter_.compiled(accepted, compilation, Clock::now() - start);
      for (const optimizer::InliningDecision& decision : compilation.inlining)
        if (decision.verdict.inlines() && &decision.callee->main != &version)
          histories_.update(const_cast<runtime::MethodVersion&>(decision.callee->main),
                            [](MethodHistory& history) { history.wasInlined = true; });
    };
    if (installed_.installOptimized(std::move(*code), announce)) return {};
  }
  for (runtime::Root root : compilation.graph.roots) engine_.codeConstants().remove(root);
  if (!code) return code.error();
  return {};
}

} // namespace hunch::tiering
