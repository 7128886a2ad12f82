#pragma once

#include "baseline/Compiler.h"
#include "tiering/compile/CodeSweeper.h"
#include "tiering/compile/CompilerPool.h"
#include "tiering/compile/InstalledCode.h"

#include <thread>

namespace hunch::backend {
class Backend;
}

namespace hunch::codegen {
class GuardSweep;
}

namespace hunch::draft {
class Drafter;
}
namespace hunch::optimizer {
struct Compilation;
}

namespace hunch::tiering {

class AotCache;
class CacheUse;
class LoadedProfile;
class Plugins;

/// Runs the two compilers in the background, and installs what they make.
class Compilers {
public:
  Compilers(runtime::Engine& engine, const codegen::Intrinsics& intrinsics, const Plugins& plugins,
            const void* interpretCall, InstalledCode& installed, CodeSweeper& sweeper, MethodHistories& histories,
            const Reporter& reporter);

  /// Call it before the platform boots, so that LLVM starts up meanwhile.
  void startFrom(LoadedProfile& profile);
  // Call these two before anything is compiled.
  void use(AotCache& cache) { cache_ = &cache; }
  void compileFor(codegen::GuardSweep& sweep) { sweep_ = &sweep; }

  /// Waits for the result if the flags say so. Objects may move.
  void request(runtime::Thread& thread, const CompileTask& task);

  CompilerPool& baselinePool() { return baselinePool_; }
  CompilerPool& llvmPool() { return llvmPool_; }
  /// The pool that makes the first tier-4 code of a method, or of one of its loops.
  CompilerPool& optimizerPoolFor(runtime::MethodVersion& version);

  /// Compiles the warm methods for the cache alone. The world is stopped.
  void compileAhead();
  void forgetDyingClasses();

  /// As Executor::whileNotCompiling.
  void whileNotCompiling(runtime::Thread& thread, const std::function<void()>& action);

  void stop();
  bool hasStopped() const { return hasStopped_; }
  const runtime::MethodVersion* compiling();

private:
  CompilerPool::Worker makeBaselineWorker();
  CompilerPool::Worker makeOptimizerWorker(bool drafts);
  std::array<CompilerPool*, 4> pools() { return {&baselinePool_, &draftPool_, &llvmPool_, &replayPool_}; }
  codegen::Outcome<> compileBaseline(baseline::Compiler& compiler, const CompileTask& task, uint32_t compileId);
  codegen::Outcome<> optimize(runtime::Thread& thread, backend::Backend& backend, draft::Drafter* drafter,
                              const CompileTask& task, uint32_t compileId);
  /// Sets a compilation up. Returns the part that the cache plays in it, if any.
  std::unique_ptr<CacheUse> prepare(runtime::Thread& thread, optimizer::Compilation& compilation, bool isReplay);
  void optimizeAhead(runtime::Thread& thread, backend::Backend& backend, const CompileTask& task);
  void run(const CompileTask& task, const std::function<codegen::Outcome<>(uint32_t compileId)>& compile);

  runtime::Engine& engine_;
  const codegen::Intrinsics& intrinsics_;
  const Plugins& plugins_;
  const baseline::Routines routines_;
  InstalledCode& installed_;
  CodeSweeper& sweeper_;
  MethodHistories& histories_;
  const Reporter& reporter_;
  LoadedProfile* loadedProfile_ = nullptr;
  AotCache* cache_ = nullptr;
  codegen::GuardSweep* sweep_ = nullptr;
  std::atomic<uint32_t> lastCompileId_ = 0;
  std::atomic<bool> hasStopped_ = false;
  PoolContext context_{engine_};
  std::jthread rehearsal_;
  CompilerPool baselinePool_;
  CompilerPool llvmPool_;
  /// Neither drafts nor cached code wait in line behind LLVM.
  CompilerPool draftPool_;
  CompilerPool replayPool_;
};

} // namespace hunch::tiering
