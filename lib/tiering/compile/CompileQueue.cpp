#include "tiering/compile/CompileQueue.h"

#include "profile/MethodProfile.h"

#include <algorithm>

namespace hunch::tiering {

namespace {

/// A rate measured over less time than this would be mostly noise.
constexpr std::chrono::milliseconds kShortestMeasurement{1};

/// Waking a thread costs the program about as much as a baseline compilation costs the compiler. So while tasks come
/// quickly, an idle thread looks for the next by itself.
constexpr std::chrono::microseconds kBetweenLooks{200};
constexpr int kLooks = 25;

uint64_t eventsOf(runtime::MethodVersion& version) { return profile::MethodProfile::of(version.whole()).events(); }

} // namespace

std::vector<CompileQueue::Entry>::iterator CompileQueue::find(const runtime::MethodVersion& version) {
  return std::ranges::find(entries_, &version.whole(), [](const Entry& entry) { return &entry.task.version->whole(); });
}

void CompileQueue::add(const CompileTask& task, bool isAwaited, Clock::time_point now,
                       const std::function<void()>& announce) {
  {
    const std::lock_guard lock(mutex_);
    if (isClosed_ || find(*task.version) != entries_.end()) return;
    announce();
    entries_.push_back({task, isAwaited, eventsOf(*task.version), now, now});
    if (!isAwaited && lookers_ != 0) return;
  }
  added_.notify_one();
}

std::optional<CompileTask> CompileQueue::tryTake(Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  for (Entry& entry : entries_) {
    if (now - entry.seenAt < kShortestMeasurement) continue;
    const uint64_t events = std::max(eventsOf(*entry.task.version), entry.eventsSeen);
    const double rate =
        static_cast<double>(events - entry.eventsSeen) / std::chrono::duration<double>(now - entry.seenAt).count();
    entry.rate = entry.rate == 0 ? rate : (entry.rate + rate) / 2;
    if (events != entry.eventsSeen) entry.activeAt = now;
    entry.eventsSeen = events;
    entry.seenAt = now;
  }
  std::erase_if(entries_, [&](const Entry& entry) {
    return !entry.isStarted && !entry.isAwaited && entry.task.replaces == 0 && now - entry.activeAt > timeout_;
  });
  if (entries_.size() == started_) return std::nullopt;
  Entry& hottest = *std::ranges::max_element(entries_, {}, [](const Entry& entry) {
    return std::tuple(!entry.isStarted, entry.isAwaited, entry.task.priority, entry.rate);
  });
  hottest.isStarted = true;
  ++started_;
  return hottest.task;
}

bool CompileQueue::awaitTask() {
  std::unique_lock lock(mutex_);
  const auto hasWork = [&] { return isClosed_ || entries_.size() > started_; };
  ++lookers_;
  for (int looks = 0; looks < kLooks && !hasWork(); ++looks) added_.wait_for(lock, kBetweenLooks);
  --lookers_;
  added_.wait(lock, hasWork);
  if (entries_.size() > started_ + 1) added_.notify_one();
  return !isClosed_;
}

void CompileQueue::forgetDyingClasses() {
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [](const Entry& entry) { return entry.task.version->isDying(); });
}

void CompileQueue::finish(const runtime::MethodVersion& version) {
  const std::lock_guard lock(mutex_);
  entries_.erase(find(version));
  --started_;
  finished_.notify_all();
}

void CompileQueue::await(const runtime::MethodVersion& version) {
  std::unique_lock lock(mutex_);
  finished_.wait(lock, [&] { return isClosed_ || find(version) == entries_.end(); });
}

CompileQueue::Status CompileQueue::statusOf(const runtime::MethodVersion& version) {
  const std::lock_guard lock(mutex_);
  Status status{.waiting = entries_.size() - started_, .started = started_};
  if (const auto entry = find(version); entry != entries_.end()) {
    status.task = entry->task;
    status.isStarted = entry->isStarted;
  }
  return status;
}

size_t CompileQueue::size() {
  const std::lock_guard lock(mutex_);
  return entries_.size();
}

void CompileQueue::close() {
  const std::lock_guard lock(mutex_);
  isClosed_ = true;
  added_.notify_all();
  finished_.notify_all();
}

bool CompileQueue::isClosed() {
  const std::lock_guard lock(mutex_);
  return isClosed_;
}

} // namespace hunch::tiering
