#pragma once

#include "tiering/sampling/SampleWriter.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace hunch::runtime {
class Engine;
}

namespace hunch::tiering {

/// Samples the time and the allocations of an engine's threads into its event log.
///
/// A thread only copies raw words into a free slot, since it may be in a signal handler. A thread of the profiler's
/// names them a little later. So whatever frees code or classes must call `flush` first.
class Profiler final : CpuTicks::Listener {
public:
  explicit Profiler(runtime::Engine& engine);
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;
  ~Profiler() override;

  void addVersion(const runtime::MethodVersion& version);
  void onAllocation(runtime::Thread& thread, const runtime::Class& type);

  /// Writes the samples that wait.
  void flush();
  void forgetDyingClasses();

  /// Takes no more samples, and writes the last.
  void stop();

private:
  enum class SlotState : uint8_t { Free, Filling, Full };

  void onTick(const CpuTicks::Tick& tick) override;
  /// Has `fill` complete a sample, if a slot is free.
  template <class Fill>
  void take(Fill fill);
  void takeNewVersions();
  void writeFullSlots();
  void writeUntilStopped();

  EventLog& log_;
  std::vector<std::atomic<SlotState>> states_;
  const std::unique_ptr<Sample[]> samples_;
  std::atomic<uint64_t> dropped_ = 0;

  /// Apart from the writer, so that loading a class never waits for that.
  std::mutex newVersionsMutex_;
  std::vector<const runtime::MethodVersion*> newVersions_;

  std::mutex mutex_; ///< For the next three.
  SampleWriter writer_;
  std::atomic<bool> hasStopped_ = false;
  std::condition_variable stopping_;
  std::thread writingThread_;
};

} // namespace hunch::tiering
