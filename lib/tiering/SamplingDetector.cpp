#include "tiering/SamplingDetector.h"

#include "profile/MethodProfile.h"
#include "runtime/CompiledCode.h"
#include "runtime/Engine.h"
#include "runtime/FrameWalker.h"
#include "runtime/Threads.h"
#include "support/Flags.h"

namespace hunch::tiering {

namespace {

/// Fewer back edges than this to a call, and the next call is never far off.
constexpr uint64_t kShortLoopIterations = 2500;

} // namespace

SamplingDetector::SamplingDetector(runtime::Engine& engine, MethodHistories& histories)
    : engine_(engine), histories_(histories), timer_([this] { run(); }) {}

SamplingDetector::~SamplingDetector() {
  {
    const std::lock_guard lock(mutex_);
    isEnding_ = true;
  }
  ending_.notify_one();
  timer_.join();
}

void SamplingDetector::run() {
  const std::chrono::microseconds interval(engine_.flags().SamplingIntervalMicros);
  std::unique_lock lock(mutex_);
  while (!ending_.wait_for(lock, interval, [this] { return isEnding_; })) {
    lock.unlock();
    engine_.threads().stopAll();
    engine_.threads().forEach([this](runtime::Thread& thread) { sample(thread); });
    engine_.threads().resumeAll();
    lock.lock();
  }
}

void SamplingDetector::sample(runtime::Thread& thread) {
  if (thread.status != runtime::ThreadStatus::Runnable) return;
  const runtime::FrameWalker top(thread);
  if (top.done() || top.code()) return;
  runtime::Method& method = *top.interpreted().method;
  if (!method.code) return;
  histories_.update(method, [](MethodHistory& history) { ++history.samples; });
  profile::MethodProfile::of(method).reportSoon();
}

Heat SamplingDetector::judge(runtime::Method& method, const MethodHistory& history, Goal goal, double scale) const {
  const Flags& flags = engine_.flags();
  const double needed = flags.Tier3SampleThreshold + (goal == Goal::Optimizer ? flags.Tier4SampleThreshold * scale : 0);
  const auto [invocations, backEdges] = unspentCounts(method, history);
  const bool isHot = history.samples >= needed;
  return {.isMethodHot = isHot || (flags.mode == ExecutionMode::Compile && history.retirements == 0),
          .isLoopHot = isHot,
          .hasShortLoops = backEdges < invocations * kShortLoopIterations};
}

Counts SamplingDetector::untilReport(runtime::Method& method, const MethodHistory& history, Goal goal) const {
  const uint64_t distance = judge(method, history, goal, 1).isLoopHot ? kReportInterval : kNever;
  return {distance, distance};
}

} // namespace hunch::tiering
