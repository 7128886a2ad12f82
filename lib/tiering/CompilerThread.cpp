#include "tiering/CompilerThread.h"

#include "backend/Backend.h"
#include "optimizer/Compilation.h"
#include "optimizer/Optimizer.h"
#include "runtime/Engine.h"
#include "runtime/Threads.h"
#include "support/Log.h"

namespace hunch::tiering {

namespace {

/// LLVM recurses over long chains of values.
constexpr size_t kCompilerStackBytes = 16 * kMiB;

} // namespace

CompilerThread::~CompilerThread() {
  stop();
  if (isRunning_) exited_.get_future().wait();
}

void CompilerThread::request(runtime::Thread& thread, const CompileTask& task) {
  const Flags& flags = engine_.flags();
  queue_.add(task, [&] { reporter_.hot(task); });
  const runtime::StoppedScope stopped(thread);
  std::call_once(started_, [this] { start(); });
  if (!flags.BackgroundCompilation) queue_.await(task);
}

void CompilerThread::start() {
  isRunning_ = engine_.threads().start(kCompilerStackBytes, [this](runtime::Thread& thread) {
    const runtime::StoppedScope stopped(thread);
    serve(thread);
    exited_.set_value();
  });
  if (isRunning_) return;
  warn("cannot start the compiler thread; everything will be interpreted");
  stop();
}

void CompilerThread::serve(runtime::Thread& thread) {
  backend::Backend backend(engine_.codeCache(), engine_.flags());
  while (const std::optional<CompileTask> task = queue_.take()) {
    compiling_ = task->method;
    compile(thread, backend, *task);
    compiling_ = nullptr;
    queue_.finish(*task);
  }
}

void CompilerThread::compile(runtime::Thread& thread, backend::Backend& backend, const CompileTask& task) {
  runtime::Method& method = *task.method;
  if (task.osrBci ? installed_.osrCodeAt(method, *task.osrBci) : method.compiledCode.load()) return;
  const auto start = std::chrono::steady_clock::now();
  const Flags& flags = engine_.flags();
  const uint32_t compileId = ++lastCompileId_;
  // Each lost bet is dropped at the next compilation. This also bounds a method that has very many to lose.
  const bool isSettled =
      installed_.historyOf(method).retirements >= static_cast<uint32_t>(flags.PerMethodRecompilationCutoff);
  optimizer::Compilation compilation{thread, flags, intrinsics_, flags.Speculate && !isSettled, {method, task.osrBci}};

  const Expected<void> optimized = optimizer::optimize(compilation);
  auto code = optimized ? backend.compile(compilation.graph) : optimized.error();
  if (queue_.isClosed()) return;
  if (!code) {
    for (runtime::Object** root : compilation.graph.roots) engine_.strongRoots().remove(root);
    installed_.recordBailout(method);
    reporter_.bailedOut(task, compileId, code.error().message);
    return;
  }
  (*code)->compileId = compileId;
  installed_.install(std::move(*code), [&](const runtime::CompiledCode& accepted) {
    reporter_.compiled(accepted, compilation, std::chrono::steady_clock::now() - start);
  });
}

} // namespace hunch::tiering
