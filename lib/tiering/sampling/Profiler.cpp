#include "tiering/sampling/Profiler.h"

#include "runtime/Engine.h"
#include "runtime/threads/Thread.h"
#include "support/EventLog.h"
#include "support/Flags.h"
#include "support/Log.h"

#include <fmt/format.h>

namespace hunch::tiering {

namespace {

constexpr std::chrono::milliseconds kBetweenWrites{40};

/// Enough for several times that long. A slot takes memory only once it has been used.
constexpr size_t kSlotsForEachProcessor = 512;

// A thread's allocations are sampled when both of these have passed. A sample stands for all the bytes since the last.
constexpr size_t kLeastBytesBetweenSamples = 256 * kKiB;
constexpr int64_t kLeastMicrosBetweenSamples = 2000;

} // namespace

Profiler::Profiler(runtime::Engine& engine)
    : log_(engine.events()), states_(kSlotsForEachProcessor * engine.flags().processorCount()),
      samples_(std::make_unique_for_overwrite<Sample[]>(states_.size())), writer_(log_, engine.codeCache()),
      writingThread_([this] { writeUntilStopped(); }) {
  log_.ticks().setListener(this);
}

Profiler::~Profiler() { stop(); }

template <class Fill>
void Profiler::take(Fill fill) {
  for (size_t slot = 0; slot < states_.size(); ++slot) {
    SlotState expected = SlotState::Free;
    if (states_[slot] != expected || !states_[slot].compare_exchange_strong(expected, SlotState::Filling)) continue;
    samples_[slot].takenAt = log_.microseconds();
    fill(samples_[slot]);
    states_[slot] = SlotState::Full;
    return;
  }
  ++dropped_;
}

void Profiler::onTick(const CpuTicks::Tick& tick) {
  take([&](Sample& sample) {
    auto* thread = static_cast<runtime::Thread*>(tick.subject);
    const bool isProgram = tick.activity == Activity::Program;
    sample.weight = tick.microseconds;
    sample.allocated = nullptr;
    sample.activity = tick.activity;
    // The collector may be moving the exception of a thread that is stopped.
    sample.isThrowing = thread && isProgram && thread->state == runtime::ThreadState::Running &&
                        (thread->hasException() || thread->throwDepth != 0);
    sample.stack.depth = 0;
    if (thread) sample.stack.captureAt(*thread, runtime::registersOf(tick.context), !isProgram);
  });
}

void Profiler::onAllocation(runtime::Thread& thread, const runtime::Class& type) {
  const size_t bytes = thread.buffer.allocatedBytes() - thread.sampledBytes;
  if (bytes < kLeastBytesBetweenSamples || log_.microseconds() - thread.sampledAt < kLeastMicrosBetweenSamples) return;
  thread.sampledBytes += bytes;
  thread.sampledAt = log_.microseconds();
  take([&](Sample& sample) {
    sample.weight = bytes;
    sample.allocated = &type;
    sample.stack.captureHere(thread);
  });
}

void Profiler::addVersion(const runtime::MethodVersion& version) {
  const std::lock_guard lock(newVersionsMutex_);
  if (!hasStopped_) newVersions_.push_back(&version);
}

void Profiler::takeNewVersions() {
  std::unique_lock lock(newVersionsMutex_);
  const std::vector<const runtime::MethodVersion*> taken = std::exchange(newVersions_, {});
  lock.unlock();
  for (const runtime::MethodVersion* version : taken) writer_.addVersion(*version);
}

void Profiler::writeFullSlots() {
  takeNewVersions();
  for (size_t slot = 0; slot < states_.size() && !hasStopped_; ++slot) {
    if (states_[slot] != SlotState::Full) continue;
    takeNewVersions(); // The sample may be newer than the call above.
    writer_.write(samples_[slot]);
    states_[slot] = SlotState::Free;
  }
}

void Profiler::writeUntilStopped() {
  pthread_setname_np(pthread_self(), "Hunch profiler");
  std::unique_lock lock(mutex_);
  while (!stopping_.wait_for(lock, kBetweenWrites, [this] { return hasStopped_.load(); })) writeFullSlots();
}

void Profiler::flush() {
  const std::lock_guard lock(mutex_);
  writeFullSlots();
}

void Profiler::forgetDyingClasses() {
  const std::lock_guard lock(mutex_);
  writeFullSlots();
  writer_.forgetDyingClasses();
}

void Profiler::stop() {
  log_.ticks().setListener(nullptr);
  {
    const std::lock_guard lock(mutex_);
    writeFullSlots();
    if (hasStopped_.exchange(true)) return;
  }
  stopping_.notify_one();
  writingThread_.join();
  if (dropped_ != 0)
    warn(fmt::format("the event log lacks {} samples, which came faster than it could be written", dropped_.load()));
}

} // namespace hunch::tiering
