#pragma once

#include "tiering/InstalledCode.h"
#include "tiering/Reporter.h"

#include <future>

namespace hunch::backend {
class Backend;
}

namespace hunch::runtime {
class Intrinsics;
}

namespace hunch::tiering {

/// Runs tier-4 compilations in the background. The thread, and LLVM with it, starts at the first request.
class CompilerThread {
public:
  CompilerThread(runtime::Engine& engine, const runtime::Intrinsics& intrinsics, InstalledCode& installed,
                 const Reporter& reporter)
      : engine_(engine), intrinsics_(intrinsics), installed_(installed), reporter_(reporter) {}
  CompilerThread(const CompilerThread&) = delete;
  CompilerThread& operator=(const CompilerThread&) = delete;
  /// Waits for the compilation that is under way.
  ~CompilerThread();

  /// Waits for the result if the flags say so, and objects may then move.
  void request(runtime::Thread& thread, const CompileTask& task);

  void stop() { queue_.close(); }
  const runtime::Method* compiling() const { return compiling_; }

private:
  void start();
  void serve(runtime::Thread& thread);
  void compile(runtime::Thread& thread, backend::Backend& backend, const CompileTask& task);

  runtime::Engine& engine_;
  const runtime::Intrinsics& intrinsics_;
  InstalledCode& installed_;
  const Reporter& reporter_;
  CompileQueue queue_;
  std::once_flag started_;
  std::promise<void> exited_;
  bool isRunning_ = false;
  std::atomic<const runtime::Method*> compiling_ = nullptr;
  uint32_t lastCompileId_ = 0;
};

} // namespace hunch::tiering
