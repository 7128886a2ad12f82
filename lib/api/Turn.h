#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

namespace hunch::api {

/// The right to be inside an engine, which one host thread has at a time.
///
/// A thread keeps the turn through its host functions, so that no other call sees the guest's work half done. If such a
/// function waits for a thread that wants the turn, neither can go on. Nothing tells that apart from a slow function,
/// so the waiting thread gives up after a while.
class Turn {
public:
  explicit Turn(std::chrono::milliseconds longestHostWait) : longestHostWait_(longestHostWait) {}

  /// Has the turn for its lifetime. It waits for as long as the guest runs, and throws UsageError if one host function
  /// keeps it waiting too long.
  class Taken {
  public:
    explicit Taken(Turn& turn);
    Taken(const Taken&) = delete;
    Taken& operator=(const Taken&) = delete;
    ~Taken();

  private:
    Turn& turn_;
    bool isFromHostFunction_;
  };

  /// Marks the time that the thread with the turn spends in a host function.
  class InHostFunction {
  public:
    explicit InHostFunction(Turn& turn) : turn_(turn) { turn.cross(); }
    InHostFunction(const InHostFunction&) = delete;
    InHostFunction& operator=(const InHostFunction&) = delete;
    ~InHostFunction() { turn_.cross(); }

  private:
    Turn& turn_;
  };

private:
  static bool isInHost(uint64_t crossings) { return crossings % 2 != 0; }
  void cross() { crossings_.store(crossings_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }
  void await();

  const std::chrono::milliseconds longestHostWait_;
  std::recursive_timed_mutex mutex_;
  /// How often control has passed between the engine and a host function. Only the thread with the turn writes it.
  std::atomic<uint64_t> crossings_ = 0;
};

} // namespace hunch::api
