#pragma once

#include "support/CpuTicks.h"
#include <condition_variable>
#include <functional>
#include <mutex>
#include <pthread.h>
#include <vector>

namespace hunch::heap {

/// The threads that help the one which collects. That one is worker 0.
///
/// A helper joins a job whenever the system gets round to waking it, and not at all if the job is over by then. So a
/// short pause never waits for a processor that a compiler or another process is using.
class WorkerGang {
public:
  using Job = std::function<void(unsigned worker)>;

  /// The helpers start when they are first wanted.
  WorkerGang(unsigned workers, CpuTicks& ticks) : workers_(workers), ticks_(ticks) {}
  WorkerGang(const WorkerGang&) = delete;
  WorkerGang& operator=(const WorkerGang&) = delete;
  ~WorkerGang();

  unsigned workers() const { return workers_; }

  /// Lets each helper run the job once, with a number of its own from 1 up.
  void invite(Job job);
  /// Admits no more helpers, and waits for those that have joined.
  void dismiss();

private:
  void startHelpers();
  void serve();

  const unsigned workers_;
  CpuTicks& ticks_;
  std::vector<pthread_t> helpers_;
  std::mutex mutex_;
  std::condition_variable invited_;
  std::condition_variable left_;
  Job job_; ///< Changes only while no helper is inside.
  uint64_t jobNumber_ = 0;
  bool isOpen_ = false;
  bool isEnding_ = false;
  unsigned joined_ = 0;
  unsigned inside_ = 0;
};

} // namespace hunch::heap
