#include "tiering/compile/CompilerPool.h"

#include "runtime/Engine.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"
#include "support/Log.h"

#include "support/RunAside.h"
#include <pthread.h>

namespace hunch::tiering {

CompilerPool::CompilerPool(PoolContext& context, size_t threads, std::function<Worker()> makeWorker)
    : context_(context), threadLimit_(threads), makeWorker_(std::move(makeWorker)),
      queue_(std::chrono::milliseconds(context.engine.flags().TieredCompileTaskTimeout)) {}

CompilerPool::~CompilerPool() {
  queue_.close();
  std::unique_lock lock(mutex_);
  exited_.wait(lock, [this] { return threads_ == 0; });
}

void CompilerPool::request(runtime::Thread& thread, const CompileTask& task, const std::function<void()>& announce) {
  const bool waits = !context_.engine.flags().BackgroundCompilation;
  context_.programProcessor.store(sched_getcpu(), std::memory_order_relaxed);
  queue_.add(task, waits, CompileQueue::Clock::now(), announce);
  const runtime::StoppedScope stopped(thread);
  startThreadIfNeeded();
  if (waits) queue_.await(*task.version);
}

void CompilerPool::startThreadIfNeeded() {
  if (threads_ == threadLimit_) return;
  const std::lock_guard lock(mutex_);
  if (threads_ < std::min(threadLimit_, queue_.size()) && !queue_.isClosed()) addThread();
}

void CompilerPool::addThread() {
  const bool hasStarted = context_.engine.threads().start(kStackBytes, [this](runtime::Thread& thread) {
    pthread_setname_np(pthread_self(), "Hunch compiler"); // `hunch bench` watches the threads of this name.
    const runtime::StoppedScope stopped(thread);
    serve(thread);
    const std::lock_guard lock(mutex_);
    --threads_;
    exited_.notify_all();
  });
  if (hasStarted) {
    ++threads_;
  } else if (threads_ == 0) {
    warn("cannot start a compiler thread; the program goes on without that compiler");
    queue_.close();
  }
}

void CompilerPool::serve(runtime::Thread& thread) {
  leaveProcessor(context_.programProcessor);
  const Worker compile = makeWorker_();
  for (bool wasIdle = false; queue_.awaitTask(); wasIdle = queue_.size() < threads_) {
    // The system may wake a thread beside the program, as it may start one there. A program that waits loses nothing.
    if (wasIdle && context_.engine.flags().BackgroundCompilation) leaveProcessor(context_.programProcessor);
    const CompilationGate::Pass pass(context_.gate, CompilationGate::Access::Shared);
    runtime::KeptClasses kept;
    std::optional<CompileTask> task;
    {
      const runtime::RunningScope noCollection(thread);
      task = queue_.tryTake(CompileQueue::Clock::now());
      if (!task) continue;
      kept.add(*task->version);
    }

    const runtime::MethodVersion* version = task->version;
    compiling_ = version;
    compile(thread, *task);
    compiling_.compare_exchange_strong(version, nullptr);
    queue_.finish(*task->version);
  }
}

} // namespace hunch::tiering
