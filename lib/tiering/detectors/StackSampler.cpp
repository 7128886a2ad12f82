#include "tiering/detectors/StackSampler.h"

#include "runtime/Engine.h"
#include "runtime/classes/Method.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/threads/Threads.h"

namespace hunch::tiering {

StackSampler::StackSampler(runtime::Engine& engine, std::chrono::microseconds interval, Visit visit)
    : visit_(std::move(visit)), timer_([this, &engine, interval] { run(engine, interval); }) {}

StackSampler::~StackSampler() {
  {
    const std::lock_guard lock(mutex_);
    isEnding_ = true;
  }
  ending_.notify_one();
  timer_.join();
}

void StackSampler::run(runtime::Engine& engine, std::chrono::microseconds interval) {
  std::unique_lock lock(mutex_);
  while (!ending_.wait_for(lock, interval, [this] { return isEnding_; })) {
    lock.unlock();
    engine.threads().stopAll();
    engine.threads().forEach([this](runtime::Thread& thread) {
      if (thread.guest->status != runtime::ThreadStatus::Runnable) return;
      const runtime::FrameWalker top(thread);
      if (!top.done() && (top.code() || top.interpreted().version->body)) visit_(top);
    });
    engine.threads().resumeAll();
    lock.lock();
  }
}

} // namespace hunch::tiering
