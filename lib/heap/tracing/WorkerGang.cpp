#include "heap/tracing/WorkerGang.h"

namespace hunch::heap {

namespace {

/// Nothing in the collector recurses.
constexpr size_t kHelperStackBytes = size_t{512} * 1024;

} // namespace

WorkerGang::~WorkerGang() {
  {
    const std::lock_guard lock(mutex_);
    isEnding_ = true;
  }
  invited_.notify_all();
  for (const pthread_t helper : helpers_) pthread_join(helper, nullptr);
}

// If the system refuses a thread, the others do its share.
void WorkerGang::startHelpers() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kHelperStackBytes);
  const auto run = [](void* gang) -> void* {
    pthread_setname_np(pthread_self(), "Hunch collector");
    static_cast<WorkerGang*>(gang)->serve();
    return nullptr;
  };
  for (pthread_t helper; helpers_.size() + 1 < workers_ && pthread_create(&helper, &attributes, run, this) == 0;)
    helpers_.push_back(helper);
  pthread_attr_destroy(&attributes);
}

void WorkerGang::invite(Job job) {
  {
    const std::lock_guard lock(mutex_);
    job_ = std::move(job);
    ++jobNumber_;
    isOpen_ = true;
    joined_ = 0;
  }
  invited_.notify_all();
  if (helpers_.size() + 1 < workers_) startHelpers();
}

void WorkerGang::dismiss() {
  std::unique_lock lock(mutex_);
  isOpen_ = false;
  left_.wait(lock, [&] { return inside_ == 0; });
}

void WorkerGang::serve() {
  const CpuTicks::Scope collecting(ticks_, Activity::Collector);
  std::unique_lock lock(mutex_);
  for (uint64_t lastJob = 0;;) {
    invited_.wait(lock, [&] { return isEnding_ || (isOpen_ && jobNumber_ != lastJob); });
    if (isEnding_) return;
    lastJob = jobNumber_;
    const unsigned worker = ++joined_;
    ++inside_;
    lock.unlock();
    job_(worker);
    lock.lock();
    if (--inside_ == 0) left_.notify_one();
  }
}

} // namespace hunch::heap
