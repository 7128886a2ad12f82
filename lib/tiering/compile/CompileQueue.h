#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

namespace hunch::runtime {
class MethodVersion;
}

namespace hunch::tiering {

struct CompileTask {
  runtime::MethodVersion* version;
  int tier;
  /// The loop that asked. Baseline code serves the whole method all the same.
  std::optional<uint32_t> osrBci;
  /// From a loaded profile. It counts before the rate.
  uint64_t priority = 0;
  /// Whether it is to follow a recipe of the cache, and not to run LLVM.
  bool isReplay = false;
  /// The compile id of the draft that its code is to replace, or 0.
  uint32_t replaces = 0;
  /// It is to replace that draft by one with probes, and is not for LLVM.
  bool addsProbes = false;

  friend bool operator==(const CompileTask&, const CompileTask&) = default;
};

/// The compilations that have been asked for and are not finished, at most one for a method. Only `awaitTask` and
/// `await` wait, so the others may be called in the Running state.
class CompileQueue {
public:
  using Clock = std::chrono::steady_clock;

  /// A method that does not run for `timeout` is dropped. It asks again if it warms up again.
  explicit CompileQueue(Clock::duration timeout) : timeout_(timeout) {}

  /// Does nothing if the method is there already. Otherwise calls `announce` before the task can be taken.
  void add(const CompileTask& task, bool isAwaited, Clock::time_point now, const std::function<void()>& announce);

  /// Drops the methods that have gone cold, and starts the task of the one that is running most, if any is left.
  std::optional<CompileTask> tryTake(Clock::time_point now);
  /// Waits until there is a task that nobody has started. Returns false once the queue is closed.
  bool awaitTask();

  /// A task keeps its method alive only once it has started.
  void forgetDyingClasses();
  void finish(const runtime::MethodVersion& version);

  /// Waits until the method's task is finished, or the queue is closed.
  void await(const runtime::MethodVersion& version);

  struct Status {
    size_t waiting = 0;
    size_t started = 0;
    std::optional<CompileTask> task; ///< Of the method that was asked about.
    bool isStarted = false;
  };
  Status statusOf(const runtime::MethodVersion& version);
  /// The tasks that wait, and those that have started.
  size_t size();

  void close();
  bool isClosed();

private:
  struct Entry {
    CompileTask task;
    bool isAwaited;
    uint64_t eventsSeen;
    Clock::time_point seenAt;
    Clock::time_point activeAt;
    double rate = 0; ///< Events in a second.
    bool isStarted = false;
  };

  std::vector<Entry>::iterator find(const runtime::MethodVersion& version);

  Clock::duration timeout_;
  std::mutex mutex_;
  std::condition_variable added_;
  std::condition_variable finished_;
  std::vector<Entry> entries_;
  size_t started_ = 0;
  size_t lookers_ = 0; ///< Idle threads that need no waking.
  bool isClosed_ = false;
};

} // namespace hunch::tiering
