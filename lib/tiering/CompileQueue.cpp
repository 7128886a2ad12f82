#include "tiering/CompileQueue.h"

#include "profile/MethodProfile.h"

#include <algorithm>

namespace hunch::tiering {

namespace {

/// A method that has not run during this many compilations is dropped. It asks again if it warms up again.
constexpr unsigned kMaxIdleRounds = 8;

uint64_t heatOf(runtime::Method& method) {
  const profile::MethodProfile& profile = profile::MethodProfile::of(method);
  return profile.invocations.count + profile.backEdges.count;
}

} // namespace

std::vector<CompileQueue::Entry>::iterator CompileQueue::find(const CompileTask& task) {
  return std::ranges::find(entries_, task, &Entry::task);
}

void CompileQueue::add(const CompileTask& task, const std::function<void()>& announce) {
  const std::lock_guard lock(mutex_);
  if (isClosed_ || find(task) != entries_.end()) return;
  announce();
  entries_.push_back({task});
  changed_.notify_all();
}

std::optional<CompileTask> CompileQueue::take() {
  std::unique_lock lock(mutex_);
  while (true) {
    std::erase_if(entries_, [](const Entry& entry) { return entry.idleRounds > kMaxIdleRounds && !entry.isAwaited; });
    if (isClosed_) return std::nullopt;
    if (!entries_.empty()) break;
    changed_.wait(lock);
  }
  const Entry* best = nullptr;
  uint64_t bestPriority = 0;
  for (Entry& entry : entries_) {
    const uint64_t heat = heatOf(*entry.task.method);
    const uint64_t priority = entry.isAwaited ? UINT64_MAX : heat - entry.heatSeen;
    entry.idleRounds = heat == entry.heatSeen ? entry.idleRounds + 1 : 0;
    entry.heatSeen = heat;
    if (!best || priority > bestPriority) {
      best = &entry;
      bestPriority = priority;
    }
  }
  return best->task;
}

void CompileQueue::finish(const CompileTask& task) {
  const std::lock_guard lock(mutex_);
  entries_.erase(find(task));
  changed_.notify_all();
}

void CompileQueue::await(const CompileTask& task) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] {
    const auto entry = find(task);
    if (entry != entries_.end()) entry->isAwaited = true;
    return entry == entries_.end() || isClosed_;
  });
}

void CompileQueue::close() {
  const std::lock_guard lock(mutex_);
  isClosed_ = true;
  changed_.notify_all();
}

bool CompileQueue::isClosed() {
  const std::lock_guard lock(mutex_);
  return isClosed_;
}

} // namespace hunch::tiering
