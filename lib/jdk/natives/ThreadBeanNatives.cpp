// java.lang.management.ThreadMXBean.

#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/threads/Threads.h"
#include "support/Statistics.h"

#include <algorithm>
#include <ctime>

namespace hunch::jdk {
namespace {

/// 0 means the caller.
Thread* findThread(Thread& caller, int64_t id) {
  if (id == 0) return &caller;
  for (Thread* each : jvm().threads.list())
    if (known::threadId.get(each->guest->object) == id) return each;
  return nullptr;
}

/// In nanoseconds, or -1 for a thread that is not alive.
template <bool isUserOnly>
int64_t cpuTime(Thread& thread, int64_t id) {
  const Thread* target = findThread(thread, id);
  clockid_t clock = 0;
  if (!target || !jvm().threads.findCpuClock(*target, clock)) return -1;
  // The two low bits of a Linux CPU clock say what it counts, and 1 is user time.
  if (isUserOnly) clock = (clock & ~3) | 1;
  timespec time = {};
  return clock_gettime(clock, &time) == 0 ? (time.tv_sec * std::nano::den) + time.tv_nsec : -1;
}

/// Likewise -1 for a thread that is not alive.
int64_t allocatedBytes(Thread& thread, int64_t id) {
  if (id == 0) return thread.buffer.allocatedBytes();
  thread.engine().threads().stopAll(thread);
  const Thread* target = findThread(thread, id);
  const int64_t bytes = target ? static_cast<int64_t>(target->buffer.allocatedBytes()) : -1;
  thread.engine().threads().resumeAll();
  return bytes;
}

int64_t totalAllocatedBytes(Thread& thread) {
  thread.engine().heap().settleStatistics();
  return thread.engine().statistics().bytesAllocated;
}

template <int64_t (*measure)(Thread&, int64_t)>
void measureEach(Thread& thread, const Handle& ids, const Handle& results) {
  for (int32_t i = 0; i < ids.array()->length(); ++i) {
    const int64_t result = measure(thread, ids.array()->at<int64_t>(i));
    results.array()->at<int64_t>(i) = result;
  }
}

/// Stops the world, and keeps what is noted meanwhile alive and up to date afterwards.
class Snapshot {
public:
  explicit Snapshot(Thread& thread) : thread_(thread), locals_(javaThreadOf(thread).locals), mark_(locals_.mark()) {
    thread.engine().threads().stopAll(thread);
    threads = jvm().threads.list();
  }
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot() { locals_.release(mark_); }

  Root keep(Object* object) { return locals_.add(object); }
  void resume() { thread_.engine().threads().resumeAll(); }

  /// The monitor or synchronizer that a thread is held up by, or null.
  static Object* obstacleOf(const Thread& thread) {
    return thread.guest->blockedOn ? thread.guest->blockedOn : known::threadParkBlocker.get(thread.guest->object);
  }

  Thread* ownerOfObstacle(const Thread& waiter) const {
    const Object* obstacle = obstacleOf(waiter);
    if (!obstacle) return nullptr;
    if (waiter.guest->blockedOn) {
      for (Thread* each : threads)
        if (each->guest->blockedOn != obstacle && std::ranges::count(each->heldLocks, obstacle) > 0) return each;
      return nullptr;
    }
    if (!extendsBootClass(classOf(obstacle), "java/util/concurrent/locks/AbstractOwnableSynchronizer")) return nullptr;
    const Object* owner = known::synchronizerOwner.get(obstacle);
    return owner ? known::threadPeer.get(owner) : nullptr;
  }

  std::vector<Thread*> threads;
  runtime::KeptClasses classes;

private:
  Thread& thread_;
  jni::LocalReferences& locals_;
  size_t mark_;
};

struct ThreadState {
  Root guest = nullptr; ///< Null if the thread is not alive.
  int32_t status = 0;
  int64_t blockedCount = 0;
  int64_t waitedCount = 0;
  Root obstacle = nullptr;
  Root owner = nullptr;
  std::vector<StackTraceEntry> trace;
  std::vector<Root> monitors;
  std::vector<Root> synchronizers; ///< Only those that another thread waits for.
};

ThreadState noteState(Snapshot& snapshot, Thread& target, int32_t maxDepth, bool wantsMonitors,
                      bool wantsSynchronizers) {
  const Thread* owner = snapshot.ownerOfObstacle(target);
  ThreadState state{.guest = snapshot.keep(target.guest->object),
                    .status = known::threadStatus.get(target.guest->object),
                    .blockedCount = known::threadBlockedCount.get(target.guest->object),
                    .waitedCount = known::threadWaitedCount.get(target.guest->object),
                    .obstacle = snapshot.keep(Snapshot::obstacleOf(target)),
                    .owner = snapshot.keep(owner ? owner->guest->object : nullptr),
                    .trace = runtime::captureStackTrace(target)};
  for (const StackTraceEntry& entry : state.trace) snapshot.classes.add(*entry.method->holder);
  if (maxDepth >= 0 && std::cmp_less(maxDepth, state.trace.size())) state.trace.resize(maxDepth);
  for (Object* monitor : target.heldLocks)
    if (wantsMonitors && monitor != target.guest->blockedOn) state.monitors.push_back(snapshot.keep(monitor));
  std::set<Object*> synchronizers;
  for (const Thread* waiter : snapshot.threads)
    if (wantsSynchronizers && !waiter->guest->blockedOn && snapshot.ownerOfObstacle(*waiter) == &target)
      synchronizers.insert(Snapshot::obstacleOf(*waiter));
  for (Object* synchronizer : synchronizers) state.synchronizers.push_back(snapshot.keep(synchronizer));
  return state;
}

Array* newArrayOf(Thread& thread, std::string_view elementClass, const std::vector<Root>& slots) {
  return mapToArray(thread, elementClass, slots, [](Root slot) { return *slot; });
}

Object* newThreadInfo(Thread& thread, const ThreadState& state) {
  if (!state.guest) return nullptr;
  constexpr int64_t kNotTimed = -1;
  const Handle guest(thread, *state.guest);
  const Handle obstacle(thread, *state.obstacle);
  const Handle owner(thread, *state.owner);
  const Handle trace(thread, newStackTraceElements(thread, state.trace));
  const Handle monitors(thread, newArrayOf(thread, "java/lang/Object", state.monitors));
  const Handle synchronizers(thread, newArrayOf(thread, "java/lang/Object", state.synchronizers));
  const Handle depths(thread, newPrimitiveArray(thread, BasicType::Int, state.monitors.size()));
  if (depths) std::ranges::fill(depths.array()->elements<int32_t>(), -1); // Which frame took a lock is not recorded.
  return construct(thread, "java/lang/management/ThreadInfo",
                   "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[Ljava/"
                   "lang/Object;[I[Ljava/lang/Object;)V",
                   {guest, state.status, obstacle, owner, state.blockedCount, kNotTimed, state.waitedCount, kNotTimed,
                    trace, monitors, depths, synchronizers});
}

/// Null `ids` means every thread.
Array* describeThreads(Thread& thread, const Handle& ids, bool wantsMonitors, bool wantsSynchronizers,
                       int32_t maxDepth) {
  Snapshot snapshot(thread);
  std::vector<Thread*> targets;
  if (ids)
    for (const int64_t id : ids.array()->elements<int64_t>()) targets.push_back(findThread(thread, id));
  std::vector<ThreadState> states;
  for (Thread* target : ids ? targets : snapshot.threads)
    states.push_back(target ? noteState(snapshot, *target, maxDepth, wantsMonitors, wantsSynchronizers)
                            : ThreadState());
  snapshot.resume();
  return mapToArray(thread, "java/lang/management/ThreadInfo", states,
                    [&](const ThreadState& state) { return newThreadInfo(thread, state); });
}

void fillThreadInfos(Thread& thread, const Handle& ids, int32_t maxDepth, const Handle& result) {
  if (Array* infos = describeThreads(thread, ids, false, false, maxDepth))
    runtime::copyArray(thread, infos, 0, result, 0, infos->length());
}

/// The threads on a cycle of waiting for one another's locks, or null if there are none.
template <bool countsSynchronizers>
Array* findDeadlocks(Thread& thread) {
  Snapshot snapshot(thread);
  std::vector<Root> deadlocked;
  for (const Thread* start : snapshot.threads) {
    const Thread* next = start;
    for (size_t steps = 0; next && steps < snapshot.threads.size(); ++steps) {
      const bool isStuck =
          next->guest->status == runtime::ThreadStatus::Blocked ||
          (countsSynchronizers && !next->guest->blockedOn && next->guest->status != runtime::ThreadStatus::Runnable);
      next = isStuck ? snapshot.ownerOfObstacle(*next) : nullptr;
      if (next != start) continue;
      deadlocked.push_back(snapshot.keep(start->guest->object));
      break;
    }
  }
  snapshot.resume();
  return deadlocked.empty() ? nullptr : newArrayOf(thread, "java/lang/Thread", deadlocked);
}

} // namespace

void addThreadBeanNatives(Natives& natives) {
  natives.of("sun/management/VMManagementImpl")
      .add("getTotalThreadCount", [](Thread&) { return jvm().threads.counts().started; })
      .add("getLiveThreadCount", [](Thread&) { return jvm().threads.counts().live; })
      .add("getPeakThreadCount", [](Thread&) { return jvm().threads.counts().peak; })
      .add("getDaemonThreadCount", [](Thread&) { return jvm().threads.counts().daemons; })
      .add("isThreadCpuTimeEnabled", [](Thread&) { return true; })
      .ignore("isThreadContentionMonitoringEnabled")
      .add("isThreadAllocatedMemoryEnabled", [](Thread&) { return true; });
  natives.of("sun/management/ThreadImpl")
      .add("getThreads", [](Thread& thread) { return jvm().threads.newGuestArray(thread); })
      .add("resetPeakThreadCount0", [](Thread&) { jvm().threads.resetPeak(); })
      .add<fillThreadInfos>("getThreadInfo1")
      .add<describeThreads>("dumpThreads0")
      .add<cpuTime<false>>("getThreadTotalCpuTime0")
      .add<measureEach<cpuTime<false>>>("getThreadTotalCpuTime1")
      .add<cpuTime<true>>("getThreadUserCpuTime0")
      .add<measureEach<cpuTime<true>>>("getThreadUserCpuTime1")
      .add<allocatedBytes>("getThreadAllocatedMemory0")
      .add<measureEach<allocatedBytes>>("getThreadAllocatedMemory1")
      .add<totalAllocatedBytes>("getTotalThreadAllocatedMemory")
      .ignore("setThreadCpuTimeEnabled0") // The library keeps both switches.
      .ignore("setThreadAllocatedMemoryEnabled0")
      .add<findDeadlocks<false>>("findMonitorDeadlockedThreads0")
      .add<findDeadlocks<true>>("findDeadlockedThreads0");
}

} // namespace hunch::jdk
