#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

namespace hunch::runtime {

class Thread;

/// Stretches in which native code holds the address of an object, as after JNI's GetPrimitiveArrayCritical.
///
/// A thread in a region counts as stopped like any other in native code, so only a collection has to wait for it. The
/// collector waits before it stops the world, and new regions wait for the collector, so that it cannot starve.
class CriticalRegions {
public:
  /// Regions nest. The thread is Running, and objects may move before it returns.
  void enter(Thread& thread);
  /// Does nothing outside a region.
  void exit(Thread& thread);

  /// Waits until no region is open, and keeps it so until `allow`. The caller is not Running, and in no region.
  void forbid();
  void allow();

private:
  /// Never held across a safepoint.
  std::mutex mutex_;
  std::condition_variable changed_;
  size_t threadsInside_ = 0;
  size_t collectors_ = 0;
};

} // namespace hunch::runtime
