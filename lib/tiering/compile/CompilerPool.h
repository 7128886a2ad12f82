#pragma once

#include "tiering/compile/CompilationGate.h"
#include "tiering/compile/CompileQueue.h"

#include <atomic>

namespace hunch::runtime {
class Engine;
class Thread;
} // namespace hunch::runtime

namespace hunch::tiering {

/// What the pools of one engine have in common.
struct PoolContext {
  runtime::Engine& engine;
  CompilationGate gate;
  /// Where the program was when it last asked for code, or -1.
  std::atomic<int> programProcessor = -1;
};

/// A queue, and the threads that serve it. Each starts when there is work for it.
class CompilerPool {
public:
  /// LLVM recurses over long chains of values.
  static constexpr size_t kStackBytes = size_t{16} << 20;

  /// Compiles, on a thread in the Stopped state.
  using Worker = std::function<void(runtime::Thread&, const CompileTask&)>;

  /// Each thread calls `makeWorker` once, for a compiler of its own.
  CompilerPool(PoolContext& context, size_t threads, std::function<Worker()> makeWorker);
  CompilerPool(const CompilerPool&) = delete;
  CompilerPool& operator=(const CompilerPool&) = delete;
  /// Waits for the compilations that are under way.
  ~CompilerPool();

  /// Waits for the result if the flags say so. Objects may move.
  void request(runtime::Thread& thread, const CompileTask& task, const std::function<void()>& announce);

  CompileQueue& queue() { return queue_; }
  size_t threadLimit() const { return threadLimit_; }
  /// The version that one of the threads has taken most recently, until it is done.
  const runtime::MethodVersion* compiling() const { return compiling_; }

private:
  void startThreadIfNeeded();
  void addThread();
  void serve(runtime::Thread& thread);

  PoolContext& context_;
  const size_t threadLimit_;
  std::function<Worker()> makeWorker_;
  CompileQueue queue_;
  std::mutex mutex_;
  std::condition_variable exited_;
  std::atomic<size_t> threads_ = 0;
  std::atomic<const runtime::MethodVersion*> compiling_ = nullptr;
};

} // namespace hunch::tiering
