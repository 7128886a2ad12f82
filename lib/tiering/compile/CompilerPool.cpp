#include "tiering/compile/CompilerPool.h"

#include "runtime/Engine.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"
#include "support/Log.h"

#include "support/RunAside.h"
#include <pthread.h>

namespace hunch::tiering {

CompilerPool::CompilerPool(runtime::Engine& engine, CompilationGate& gate, size_t threads,
                           std::function<Worker()> makeWorker)
    : engine_(engine), gate_(gate), threadLimit_(threads), makeWorker_(std::move(makeWorker)),
      queue_(std::chrono::milliseconds(engine.flags().TieredCompileTaskTimeout)) {}

CompilerPool::~CompilerPool() {
  queue_.close();
  std::unique_lock lock(mutex_);
  exited_.wait(lock, [this] { return threads_ == 0; });
}

void CompilerPool::request(runtime::Thread& thread, const CompileTask& task, const std::function<void()>& announce) {
  const bool waits = !engine_.flags().BackgroundCompilation;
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
  const bool hasStarted =
      engine_.threads().start(kStackBytes, [this, creators = sched_getcpu()](runtime::Thread& thread) {
        leaveProcessor(creators);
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
  const Worker compile = makeWorker_();
  while (queue_.awaitTask()) {
    const CompilationGate::Pass pass(gate_, CompilationGate::Access::Shared);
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
