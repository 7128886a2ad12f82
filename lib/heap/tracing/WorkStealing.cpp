#include "heap/tracing/WorkStealing.h"

#include <thread>

namespace hunch::heap {

namespace {

/// Another offer usually comes sooner than a sleeper could wake.
constexpr int kYieldsBeforeSleeping = 100;

} // namespace

WorkStealing::WorkStealing(WorkerGang& gang) : gang_(gang) {
  for (unsigned worker = 0; worker < gang.workers(); ++worker) queues_.emplace_back(*this);
}

void WorkStealing::run(const Drain& drain) {
  drain_ = &drain;
  sources_ = 1;
  do work(0);
  while (steal(0));
  if (!isShared_) return;
  gang_.dismiss();
  isShared_ = false;
  queues_.front().untilOffer_ = kObjectsBeforeHelp;
}

void WorkStealing::offer(Queue& queue) {
  queue.untilOffer_ = kObjectsBetweenOffers;
  if (queue.tasks.size() < 2 || workers() == 1 || queue.hasOffer_.load(std::memory_order_relaxed)) return;
  ++sources_;
  {
    const std::lock_guard lock(queue.offerLock_);
    const auto middle = queue.tasks.begin() + (std::ssize(queue.tasks) / 2);
    queue.offered_.assign(queue.tasks.begin(), middle);
    queue.tasks.erase(queue.tasks.begin(), middle);
    queue.hasOffer_ = true;
  }
  if (isShared_) return wakeSleepers();
  isShared_ = true;
  gang_.invite([this](unsigned worker) {
    queues_[worker].untilOffer_ = 0;
    while (steal(worker)) work(worker);
  });
}

bool WorkStealing::takeOffer(Queue& from, Queue& to) {
  if (!from.hasOffer_) return false;
  const std::lock_guard lock(from.offerLock_);
  if (!from.hasOffer_.exchange(false)) return false;
  to.tasks.assign(from.offered_.begin(), from.offered_.end());
  return true;
}

bool WorkStealing::hasAnyOffer() const {
  return std::ranges::any_of(queues_, [](const Queue& queue) { return queue.hasOffer_.load(); });
}

void WorkStealing::work(unsigned worker) {
  Queue& queue = queues_[worker];
  for ((*drain_)(worker); takeOffer(queue, queue); (*drain_)(worker)) --sources_;
  if (--sources_ == 0) wakeSleepers();
}

// An offer that is stolen becomes a busy worker, so the count of sources stays the same.
bool WorkStealing::steal(unsigned worker) {
  for (int tries = 1; sources_ != 0; ++tries) {
    for (unsigned distance = 1; distance < workers(); ++distance)
      if (takeOffer(queues_[(worker + distance) % workers()], queues_[worker])) return true;
    if (tries % kYieldsBeforeSleeping != 0) {
      std::this_thread::yield();
      continue;
    }
    std::unique_lock lock(sleepLock_);
    ++sleepers_;
    changed_.wait(lock, [&] { return sources_ == 0 || hasAnyOffer(); });
    --sleepers_;
  }
  return false;
}

void WorkStealing::wakeSleepers() {
  if (sleepers_ == 0) return;
  const std::lock_guard lock(sleepLock_);
  sources_ == 0 ? changed_.notify_all() : changed_.notify_one();
}

} // namespace hunch::heap
