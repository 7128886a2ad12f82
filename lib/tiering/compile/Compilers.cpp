#include "tiering/compile/Compilers.h"

#include "heap/metadata/LowMemory.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "support/Log.h"
#include "tiering/Plugins.h"
#include "tiering/policy/LoadedProfile.h"

#include <llvm/ADT/ScopeExit.h>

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
                     const void* interpretCall, InstalledCode& installed, MethodHistories& histories,
                     const Reporter& reporter)
    : engine_(engine), intrinsics_(intrinsics), plugins_(plugins),
      routines_(baseline::generateRoutines(engine, interpretCall)), installed_(installed), histories_(histories),
      reporter_(reporter),
      baselinePool_(engine, baselineThreads(engine.flags()), [this] { return makeBaselineWorker(); }),
      optimizerPool_(engine, optimizerThreads(engine.flags()), [this] { return makeOptimizerWorker(); }) {}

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

void Compilers::awaitOptimizations(runtime::Thread& thread) {
  const runtime::StoppedScope stopped(thread);
  std::unique_lock lock(optimizingLock_);
  optimizationEnded_.wait(
      lock, [&, last = lastCompileId_.load()] { return optimizing_.empty() || *optimizing_.begin() > last; });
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
  const uint32_t compileId = ++lastCompileId_;
  // A compilation makes the profiles and the cells of what it inlines.
  codegen::Outcome<> result = heap::lowMemoryLevel() == heap::LowMemoryLevel::Exhausted
                                  ? Bailout::refused("there is no room left for class metadata")
                                  : compile(compileId);
  if (endedAs(result, Bailout::Kind::CodeCacheFull) && installed_.freeUnusedCode()) result = compile(compileId);
  if (hasStopped_ || endedAs(result, Bailout::Kind::Premature)) return;
  if (endedAs(result, Bailout::Kind::CodeCacheFull)) {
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
  if (installed_.hasMuchRetiredCode()) installed_.freeUnusedCode();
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
  {
    const std::lock_guard lock(optimizingLock_);
    optimizing_.insert(compileId);
  }
  const llvm::scope_exit announceEnd([&] {
    const std::lock_guard lock(optimizingLock_);
    optimizing_.erase(compileId);
    optimizationEnded_.notify_all();
  });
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
  if (loadedProfile_) loadedProfile_->attach(compilation);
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
  for (runtime::Root root : compilation.graph.roots) engine_.strongRoots().remove(root);
  if (!code) return code.error();
  return {};
}

} // namespace hunch::tiering
