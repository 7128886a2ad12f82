#pragma once

#include "baseline/Compiler.h"
#include "tiering/CompilerPool.h"
#include "tiering/InstalledCode.h"

namespace hunch::backend {
class Backend;
}

namespace hunch::tiering {

/// Runs the two compilers in the background, and installs what they make.
class Compilers {
public:
  Compilers(runtime::Engine& engine, const runtime::Intrinsics& intrinsics, const void* interpretCall,
            InstalledCode& installed, MethodHistories& histories, const Reporter& reporter);

  /// Waits for the result if the flags say so. Objects may move.
  void request(runtime::Thread& thread, const CompileTask& task);

  CompilerPool& baselinePool() { return baselinePool_; }
  CompilerPool& optimizerPool() { return optimizerPool_; }

  void stop();
  bool hasStopped() const { return hasStopped_; }
  const runtime::Method* compiling() const;

private:
  CompilerPool::Worker makeBaselineWorker();
  CompilerPool::Worker makeOptimizerWorker();
  /// Each fails with the reason for a bailout.
  Expected<void> compileBaseline(baseline::Compiler& compiler, const CompileTask& task, uint32_t compileId);
  Expected<void> optimize(runtime::Thread& thread, backend::Backend& backend, const CompileTask& task,
                          uint32_t compileId);
  void run(const CompileTask& task, const std::function<Expected<void>(uint32_t compileId)>& compile);

  runtime::Engine& engine_;
  const runtime::Intrinsics& intrinsics_;
  const baseline::Routines routines_;
  InstalledCode& installed_;
  MethodHistories& histories_;
  const Reporter& reporter_;
  std::atomic<uint32_t> lastCompileId_ = 0;
  std::atomic<bool> hasStopped_ = false;
  CompilerPool baselinePool_;
  CompilerPool optimizerPool_;
};

} // namespace hunch::tiering
