#pragma once

#include "heap/tracing/Task.h"
#include "heap/tracing/WorkerGang.h"

#include <atomic>
#include <deque>

namespace hunch::heap {

/// Spreads one traversal over the gang.
///
/// Each worker has a private stack of tasks, so pushing and popping cost no more than on one thread. Now and then it
/// puts the older half of that stack on offer, and a worker that has run dry steals an offer. The older tasks lie
/// nearer the roots, so they stand for most of the work.
///
/// Worker 0 starts alone, and calls the others only when the traversal has proved long enough to pay for waking them.
class WorkStealing {
public:
  /// Works until the worker's stack is empty.
  using Drain = std::function<void(unsigned worker)>;

  /// One worker's tasks.
  class alignas(64) Queue {
  public:
    explicit Queue(WorkStealing& all) : all_(all) {}

    /// Whether other workers may be running, so that a race for an object needs an atomic instruction.
    bool isShared() const { return all_.isShared_; }

    /// Call it after each task, with about the number of objects that it has touched. It may shorten `tasks`.
    void account(size_t objects) {
      untilOffer_ -= static_cast<ptrdiff_t>(objects);
      if (untilOffer_ <= 0) [[unlikely]]
        all_.offer(*this);
    }

    std::vector<Task> tasks;

  private:
    friend class WorkStealing;

    WorkStealing& all_;
    ptrdiff_t untilOffer_ = kObjectsBeforeHelp;
    alignas(64) std::atomic<bool> hasOffer_ = false;
    std::mutex offerLock_;
    std::vector<Task> offered_;
  };

  explicit WorkStealing(WorkerGang& gang);

  unsigned workers() const { return queues_.size(); }
  Queue& queueOf(unsigned worker) { return queues_[worker]; }

  /// Returns when no worker has a task left. The caller is worker 0, and alone has tasks at first.
  void run(const Drain& drain);

private:
  /// About a tenth of a millisecond's work.
  static constexpr ptrdiff_t kObjectsBeforeHelp = 4096;
  static constexpr ptrdiff_t kObjectsBetweenOffers = 256;

  void offer(Queue& queue);
  static bool takeOffer(Queue& from, Queue& to);
  bool hasAnyOffer() const;
  /// Drains, takes back what nobody stole, and in the end counts the worker as idle.
  void work(unsigned worker);
  /// For an idle worker. Returns false once the traversal is over.
  bool steal(unsigned worker);
  void wakeSleepers();

  WorkerGang& gang_;
  std::deque<Queue> queues_;
  const Drain* drain_ = nullptr;
  bool isShared_ = false;
  /// The busy workers plus the open offers. Only a busy worker can raise it, so at zero it stays there.
  alignas(64) std::atomic<unsigned> sources_ = 0;
  std::atomic<unsigned> sleepers_ = 0;
  std::mutex sleepLock_;
  std::condition_variable changed_;
};

} // namespace hunch::heap
