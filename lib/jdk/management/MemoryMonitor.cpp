#include "jdk/management/MemoryMonitor.h"

#include "jdk/Jvm.h"

namespace hunch::jdk {

namespace {

/// Large arrays, classes and code add to their pools with no collection, so usage thresholds are also polled.
constexpr int64_t kPollMillis = 50;
/// If a listener cannot keep up, it misses the oldest.
constexpr size_t kMostNotices = 1024;

void hold(Root& root, Object* object) {
  if (!root) root = jvm().engine->strongRoots().add(nullptr);
  *root = object;
}

} // namespace

void MemoryMonitor::raisePeak(Pool pool, PoolUsage usage) {
  PoolUsage& peak = peaks_[static_cast<size_t>(pool)];
  peak = {usage.initial, std::max(peak.used, usage.used), std::max(peak.committed, usage.committed), usage.max};
}

PoolUsage MemoryMonitor::peakOf(Pool pool) {
  const std::lock_guard lock(mutex_);
  raisePeak(pool, currentUsageOf(pool));
  return peaks_[static_cast<size_t>(pool)];
}

void MemoryMonitor::resetPeak(Pool pool) {
  const std::lock_guard lock(mutex_);
  peaks_[static_cast<size_t>(pool)] = currentUsageOf(pool);
}

void MemoryMonitor::setSensor(Pool pool, Threshold kind, Object* sensor) {
  const std::lock_guard lock(mutex_);
  hold(watchOf(pool, kind).sensor, sensor);
}

void MemoryMonitor::setThreshold(Thread& thread, Pool pool, Threshold kind, int64_t bytes) {
  {
    const std::lock_guard lock(mutex_);
    watchOf(pool, kind).threshold = bytes;
    checkUsages();
  }
  posted_.unpark();
  if (bytes != 0) startNotifying(thread);
}

void MemoryMonitor::setListeningBean(Thread& thread, heap::CollectionKind kind, Object* bean) {
  {
    const std::lock_guard lock(mutex_);
    hold(listeningBeans_[static_cast<size_t>(kind)], bean);
  }
  if (bean) startNotifying(thread);
}

void MemoryMonitor::post(const Notice& notice) {
  if (notices_.size() == kMostNotices) notices_.pop_front();
  notices_.push_back(notice);
  posted_.unpark();
}

void MemoryMonitor::check(Pool pool, Threshold kind, PoolUsage usage) {
  Watch& watch = watchOf(pool, kind);
  const bool isExceeded = watch.threshold != 0 && usage.used >= watch.threshold;
  const bool hasChanged = std::exchange(watch.isExceeded, isExceeded) != isExceeded;
  if (watch.sensor && (hasChanged || (isExceeded && kind == Threshold::AfterCollection)))
    post(Crossing{watch.sensor, isExceeded, usage});
}

bool MemoryMonitor::checkUsages() {
  bool hasThreshold = false;
  for (const Pool pool : kPools) {
    check(pool, Threshold::Usage, currentUsageOf(pool));
    hasThreshold |= watchOf(pool, Threshold::Usage).threshold != 0;
  }
  return hasThreshold;
}

void MemoryMonitor::collectionEnded(const heap::UsageLog& history) {
  const heap::CollectionRecord& record = history.last();
  const std::lock_guard lock(mutex_);
  for (const Pool pool : kPools) {
    for (const PoolUsage& usage : {usageBefore(pool, record), usageAfter(pool, record)}) {
      raisePeak(pool, usage);
      check(pool, Threshold::Usage, usage);
    }
    if (isCollectedBy(pool, record.kind)) check(pool, Threshold::AfterCollection, usageAfter(pool, record));
  }
  if (const Root bean = listeningBeans_[static_cast<size_t>(record.kind)]; bean && *bean)
    post(Collection{history.of(record.kind).count, record});
}

void MemoryMonitor::startNotifying(Thread& thread) {
  if (isNotifying_.exchange(true)) return;
  jvm().threads.startService(thread, "Notification Thread", [this](Thread& own) { notify(own); });
  if (thread.hasException()) isNotifying_ = false;
}

void MemoryMonitor::notify(Thread& thread) {
  while (true) {
    std::unique_lock lock(mutex_);
    const bool polls = checkUsages();
    const std::deque<Notice> notices = std::exchange(notices_, {});
    lock.unlock();

    for (const Notice& notice : notices) {
      std::visit([&](const auto& each) { deliver(thread, each); }, notice);
      thread.takeException(); // One listener's failure must not silence the others.
    }
    const runtime::StoppedScope stopped(thread);
    posted_.park(polls ? runtime::deadlineAfterMillis(kPollMillis) : runtime::kNoDeadline);
  }
}

void MemoryMonitor::deliver(Thread& thread, const Crossing& crossing) {
  const Handle sensor(thread, *crossing.sensor);
  const Handle usage(thread, crossing.isExceeded ? newUsage(thread, crossing.usage) : nullptr);
  if (crossing.isExceeded)
    callVirtual(thread, "trigger", "(ILjava/lang/management/MemoryUsage;)V", {sensor, 1, usage});
  else
    callVirtual(thread, "clear", "()V", {sensor});
}

void MemoryMonitor::deliver(Thread& thread, const Collection& collection) {
  const heap::CollectionRecord& record = collection.record;
  const Handle bean(thread, *listeningBeans_[static_cast<size_t>(record.kind)]);
  if (!bean) return;
  const Handle builder(
      thread,
      callVirtual(thread, "getGcInfoBuilder", "()Lcom/sun/management/internal/GcInfoBuilder;", {bean}).asObject());
  const Handle info(thread, newCollectionInfo(thread, builder, collection.id, record));
  const Handle name(thread, newString(thread, collectorNameOf(record.kind)));
  const Handle action(
      thread, newString(thread, record.kind == heap::CollectionKind::Young ? "end of minor GC" : "end of major GC"));
  const Handle cause(thread, newString(thread, namesOf(record.cause).hotSpot));
  const int64_t date = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  callVirtual(thread, "createGCNotification",
              "(JLjava/lang/String;Ljava/lang/String;Ljava/lang/String;Lcom/sun/management/GcInfo;)V",
              {bean, date, name, action, cause, info});
}

} // namespace hunch::jdk
