#pragma once

#include "jdk/management/MemoryPools.h"
#include "runtime/threads/Parker.h"

#include <deque>
#include <mutex>
#include <variant>

namespace hunch::jdk {

/// Watches the pools for the management beans: their peaks, their thresholds, and the collections. Listeners are told
/// on a thread of its own, which starts when there may first be one. Callers are Running.
class MemoryMonitor {
public:
  enum class Threshold : uint8_t {
    Usage,           ///< Tells once that the usage has risen above it.
    AfterCollection, ///< Tells of every collection that leaves the usage above it.
  };

  PoolUsage peakOf(Pool pool);
  void resetPeak(Pool pool);

  /// `sensor` is the library's sun.management.Sensor, which sends the notifications.
  void setSensor(Pool pool, Threshold kind, Object* sensor);
  /// 0 turns it off.
  void setThreshold(Thread& thread, Pool pool, Threshold kind, int64_t bytes);

  /// Has the collector's bean told of each collection. Null ends that.
  void setListeningBean(Thread& thread, heap::CollectionKind kind, Object* bean);

  /// The world is stopped.
  void collectionEnded(const heap::UsageLog& history);

private:
  struct Watch {
    Root sensor = nullptr;
    int64_t threshold = 0;
    bool isExceeded = false;
  };

  struct Crossing {
    Root sensor;
    bool isExceeded;
    PoolUsage usage;
  };

  struct Collection {
    uint64_t id;
    heap::CollectionRecord record;
  };

  using Notice = std::variant<Crossing, Collection>;

  Watch& watchOf(Pool pool, Threshold kind) { return watches_[static_cast<size_t>(pool)][static_cast<size_t>(kind)]; }
  void raisePeak(Pool pool, PoolUsage usage);
  void check(Pool pool, Threshold kind, PoolUsage usage);
  /// Returns whether any pool has a usage threshold.
  bool checkUsages();
  void post(const Notice& notice);

  void startNotifying(Thread& thread);
  [[noreturn]] void notify(Thread& thread);
  static void deliver(Thread& thread, const Crossing& crossing);
  void deliver(Thread& thread, const Collection& collection);

  std::mutex mutex_; ///< Never held across a safepoint.
  std::array<PoolUsage, kPools.size()> peaks_;
  std::array<std::array<Watch, 2>, kPools.size()> watches_;
  std::array<Root, 2> listeningBeans_ = {}; ///< By the kind of collection.
  std::deque<Notice> notices_;
  runtime::Parker posted_;
  std::atomic<bool> isNotifying_ = false;
};

} // namespace hunch::jdk
