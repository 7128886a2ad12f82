#pragma once

#include "runtime/Method.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

namespace hunch::tiering {

struct CompileTask {
  runtime::Method* method;
  std::optional<uint32_t> osrBci;

  friend bool operator==(const CompileTask&, const CompileTask&) = default;
};

/// The compilations that have been asked for and are not finished. Only `add` may be called in the Running state.
class CompileQueue {
public:
  /// Does nothing if the task is there already. Otherwise calls `announce` before the task can be taken.
  void add(const CompileTask& task, const std::function<void()>& announce);

  /// Waits for a task, and gives the one whose method has been interpreted most since the last call. Returns nothing
  /// once the queue is closed.
  std::optional<CompileTask> take();
  void finish(const CompileTask& task);

  /// Waits until the task is finished or dropped, or the queue is closed.
  void await(const CompileTask& task);

  void close();
  bool isClosed();

private:
  struct Entry {
    CompileTask task;
    uint64_t heatSeen = 0;
    unsigned idleRounds = 0;
    bool isAwaited = false;
  };

  std::vector<Entry>::iterator find(const CompileTask& task);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Entry> entries_;
  bool isClosed_ = false;
};

} // namespace hunch::tiering
