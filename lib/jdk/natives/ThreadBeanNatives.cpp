// java.lang.management.ThreadMXBean.

#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/threads/StoppedThreads.h"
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

struct ThreadState {
  Root guest = nullptr; ///< Null if the thread is not alive.
  int32_t status = 0;
  int64_t blockedCount = 0;
  int64_t waitedCount = 0;
  Root obstacle = nullptr;
  Root owner = nullptr;
  LockedStack stack;
  std::vector<Root> synchronizers;
};

ThreadState noteState(StoppedThreads& world, Thread& target, int32_t maxDepth, bool wantsMonitors,
                      bool wantsSynchronizers) {
  Object* guest = target.guest->object;
  const Thread* owner = world.ownerOfObstacle(target);
  ThreadState state{.guest = world.keep(guest),
                    .status = known::threadStatus.get(library().platformPartOf(guest)),
                    .blockedCount = known::threadBlockedCount.get(guest),
                    .waitedCount = known::threadWaitedCount.get(guest),
                    .obstacle = world.keep(StoppedThreads::obstacleOf(target)),
                    .owner = world.keep(owner ? owner->guest->current : nullptr),
                    .stack = maxDepth != 0 || wantsMonitors ? world.describe(target) : LockedStack()};
  auto& [trace, locks] = state.stack;
  if (maxDepth >= 0 && std::cmp_less(maxDepth, trace.size())) trace.resize(maxDepth);
  std::erase_if(locks, [&](const auto& lock) { return !wantsMonitors || *lock.object == target.guest->blockedOn; });
  for (LockedStack::Lock& lock : locks)
    if (std::cmp_greater_equal(lock.depth, trace.size())) lock.depth = -1;
  if (wantsSynchronizers)
    for (Object* synchronizer : world.synchronizersOf(target)) state.synchronizers.push_back(world.keep(synchronizer));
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
  const Handle trace(thread, newStackTraceElements(thread, state.stack.trace));
  const Handle monitors(
      thread, mapToArray(thread, "java/lang/Object", state.stack.locks, [](const auto& lock) { return *lock.object; }));
  const Handle synchronizers(thread, newArrayOf(thread, "java/lang/Object", state.synchronizers));
  const Handle depths(thread, newPrimitiveArray(thread, BasicType::Int, state.stack.locks.size()));
  if (depths) std::ranges::transform(state.stack.locks, depths.array()->data<int32_t>(), &LockedStack::Lock::depth);
  return construct(thread, "java/lang/management/ThreadInfo",
                   "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[Ljava/"
                   "lang/Object;[I[Ljava/lang/Object;)V",
                   {guest, state.status, obstacle, owner, state.blockedCount, kNotTimed, state.waitedCount, kNotTimed,
                    trace, monitors, depths, synchronizers});
}

/// Null `ids` means every thread.
Array* describeThreads(Thread& thread, const Handle& ids, bool wantsMonitors, bool wantsSynchronizers,
                       int32_t maxDepth) {
  StoppedThreads world(thread);
  std::vector<Thread*> targets;
  if (ids)
    for (const int64_t id : ids.array()->elements<int64_t>()) targets.push_back(findThread(thread, id));
  std::vector<ThreadState> states;
  for (Thread* target : ids ? targets : world.threads())
    states.push_back(target ? noteState(world, *target, maxDepth, wantsMonitors, wantsSynchronizers) : ThreadState());
  world.resume();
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
  StoppedThreads world(thread);
  std::vector<Root> deadlocked;
  for (const std::vector<Thread*>& cycle : world.findDeadlocks(countsSynchronizers))
    for (const Thread* each : cycle) deadlocked.push_back(world.keep(each->guest->object));
  world.resume();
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
