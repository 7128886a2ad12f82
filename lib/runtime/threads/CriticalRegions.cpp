#include "runtime/threads/CriticalRegions.h"

#include "runtime/threads/Thread.h"

namespace hunch::runtime {

void CriticalRegions::enter(Thread& thread) {
  if (thread.criticalDepth++ > 0) return;
  if (const std::scoped_lock lock(mutex_); collectors_ == 0) {
    ++threadsInside_;
    return;
  }
  const StoppedScope stopped(thread);
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return collectors_ == 0; });
  ++threadsInside_;
}

void CriticalRegions::exit(Thread& thread) {
  if (thread.criticalDepth == 0) return;
  if (--thread.criticalDepth > 0) return;
  const std::scoped_lock lock(mutex_);
  if (--threadsInside_ == 0 && collectors_ > 0) changed_.notify_all();
}

void CriticalRegions::forbid() {
  std::unique_lock lock(mutex_);
  ++collectors_;
  changed_.wait(lock, [&] { return threadsInside_ == 0; });
}

void CriticalRegions::allow() {
  const std::scoped_lock lock(mutex_);
  if (--collectors_ == 0) changed_.notify_all();
}

} // namespace hunch::runtime
