#include "tiering/compile/Polisher.h"

#include "deopt/Deoptimizer.h"
#include "runtime/Engine.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"
#include "tiering/compile/CompilerPool.h"
#include "tiering/compile/InstalledCode.h"

#include <algorithm>
#include <pthread.h>

namespace hunch::tiering {

using runtime::CompiledCode;
using namespace std::chrono_literals;

namespace {

/// The time between two looks doubles while no draft is new or hot.
constexpr std::chrono::milliseconds kShortestInterval = 3ms;
constexpr std::chrono::milliseconds kLongestInterval = 100ms;
/// Enough to keep LLVM busy until the next look, which may know hotter ones.
constexpr size_t kTasksForEachThread = 3;
/// In units of -XX:PolishThreshold. The loop of a frame that is evicted from a method's code has yet to be compiled.
constexpr double kPatienceWithFrames = 20;
constexpr size_t kStackBytes = 512 * kKiB;

double passesOf(const runtime::DraftMeter& meter, uint64_t count) {
  return static_cast<double>(count) / meter.countOfOnePass;
}

} // namespace

Polisher::~Polisher() {
  stop();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !isRunning_; });
}

void Polisher::stop() {
  const std::lock_guard lock(mutex_);
  isEnding_ = true;
  changed_.notify_all();
}

void Polisher::noteDraft() {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(hasNewDraft_, true)) changed_.notify_all();
  if (!isRunning_ && !isEnding_)
    isRunning_ = engine_.threads().start(kStackBytes, [this](runtime::Thread& thread) { run(thread); });
}

void Polisher::run(runtime::Thread& thread) {
  pthread_setname_np(pthread_self(), "Hunch polisher");
  const runtime::StoppedScope stopped(thread);
  std::chrono::milliseconds interval = kShortestInterval;
  std::unique_lock lock(mutex_);
  while (!changed_.wait_for(lock, kShortestInterval, [this] { return isEnding_; })) {
    const bool hasNewDraft = hasNewDraft_;
    lock.unlock();
    const Findings findings = [&] {
      const runtime::RunningScope running(thread);
      return look();
    }();
    pool_.startThreadIfNeeded();
    if (findings.hasLingeringFrames) evictLingeringFrames();
    interval = hasNewDraft || findings.hasHotDrafts ? kShortestInterval : std::min(2 * interval, kLongestInterval);
    lock.lock();
    if (hasNewDraft) hasNewDraft_ = false;
    changed_.wait_for(lock, interval - kShortestInterval, [this] { return isEnding_ || hasNewDraft_; });
  }
  isRunning_ = false;
  changed_.notify_all();
}

Polisher::Findings Polisher::look() {
  Findings findings;
  std::vector<std::pair<double, const CompiledCode*>> hot;
  installed_.forEachDraft([&](CompiledCode& draft) {
    runtime::DraftMeter& meter = *draft.meter;
    const uint64_t count = meter.count.load(std::memory_order_relaxed);
    const uint64_t before = std::exchange(meter.countSeen, count);
    if (count <= before) return;
    if (draft.status == CompiledCode::Status::InUse && passesOf(meter, count) >= engine_.flags().PolishThreshold)
      hot.emplace_back(passesOf(meter, count - before), &draft);
    findings.hasLingeringFrames |= draft.status == CompiledCode::Status::NotEntrant && lingers(draft);
  });

  std::ranges::sort(hot, std::greater());
  CompileQueue& queue = pool_.queue();
  for (const auto& [recentPasses, draft] : hot) {
    if (histories_.of(draft->version->whole()).optimizerHasBailedOut) continue;
    findings.hasHotDrafts = true;
    if (queue.size() >= kTasksForEachThread * pool_.threadLimit()) break;
    const CompileTask task{draft->version, draft->tier,        draft->osrBci,
                           /*priority=*/0, /*isReplay=*/false, draft->compileId};
    queue.add(task, false, CompileQueue::Clock::now(), [&] { reporter_.hot(task); });
  }
  return findings;
}

bool Polisher::lingers(const CompiledCode& draft) const {
  const double patience = draft.osrBci ? 0 : kPatienceWithFrames * engine_.flags().PolishThreshold;
  return passesOf(*draft.meter, draft.meter->count) > patience;
}

void Polisher::evictLingeringFrames() {
  engine_.threads().stopAll();
  installed_.invalidateDrafts([this](const CompiledCode& draft) { return lingers(draft); });
  deopt::Deoptimizer::evictFrames(engine_);
  engine_.threads().resumeAll();
}

} // namespace hunch::tiering
