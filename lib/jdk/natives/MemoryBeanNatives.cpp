// The memory and collector beans of java.lang.management. The heap is one pool with one collector.

#include "heap/UsageLog.h"
#include "jdk/Jvm.h"
#include "support/Statistics.h"

#include <algorithm>
#include <malloc.h>

namespace hunch::jdk {
namespace {

constexpr int64_t kUndefined = -1;

int64_t toMillis(std::chrono::nanoseconds time) { return time / std::chrono::milliseconds(1); }

heap::UsageLog& usageLog(Thread& thread) { return thread.engine().heap().usage(); }

Object* newUsage(Thread& thread, int64_t initial, int64_t used, int64_t committed, int64_t max) {
  committed = std::max(committed, used);
  return construct(thread, "java/lang/management/MemoryUsage", "(JJJJ)V",
                   {initial, used, committed, max == kUndefined ? max : std::max(max, committed)});
}

Object* newHeapUsage(Thread& thread, size_t used, size_t committed) {
  return newUsage(thread, thread.engine().flags().InitialHeapSize, used, committed, thread.engine().heap().maxBytes());
}

Object* heapUsage(Thread& thread) {
  const heap::Heap& heap = thread.engine().heap();
  return newHeapUsage(thread, heap.usedBytes(), heap.capacityBytes());
}

Object* peakUsage(Thread& thread) {
  const heap::Heap& heap = thread.engine().heap();
  return newHeapUsage(thread, std::max(heap.usedBytes(), heap.usage().peakBytes()), heap.capacityBytes());
}

Object* usageAfterCollection(Thread& thread) {
  return newHeapUsage(thread, usageLog(thread).last().usedAfter, usageLog(thread).last().capacityAfter);
}

/// What is not the heap is reported as the process's C heap, where class files and profiles live.
Object* memoryUsage(Thread& thread, Object*, bool isHeap) {
  if (isHeap) return heapUsage(thread);
  const struct mallinfo2 malloced = mallinfo2();
  return newUsage(thread, kUndefined, malloced.uordblks + malloced.hblkhd, malloced.arena + malloced.hblkhd,
                  kUndefined);
}

Object* lastCollection(Thread& thread, const Handle& builder, Object*, int32_t, const Handle& attributes, Object*,
                       const Handle& before, const Handle& after) {
  const heap::CollectionRecord last = usageLog(thread).last();
  if (last.number == 0) return nullptr;
  if (Object* usage = newHeapUsage(thread, last.usedBefore, last.capacityBefore))
    storeElement(before.array(), 0, usage);
  if (Object* usage = newHeapUsage(thread, last.usedAfter, last.capacityAfter)) storeElement(after.array(), 0, usage);
  return construct(thread, "com/sun/management/GcInfo",
                   "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;[Ljava/lang/"
                   "management/MemoryUsage;[Ljava/lang/Object;)V",
                   {builder, static_cast<int64_t>(last.number), toMillis(last.start - jvm().startTime),
                    toMillis(last.end - jvm().startTime), before, after, attributes});
}

Array* arrayOfOne(Thread& thread, std::string_view elementClass, Object* element) {
  const Handle only(thread, element);
  Array* array = newObjectArray(thread, elementClass, 1);
  if (array) storeElement(array, 0, only);
  return array;
}

Array* memoryPools(Thread& thread) {
  const Handle name(thread, newString(thread, "Hunch Heap"));
  return arrayOfOne(thread, "java/lang/management/MemoryPoolMXBean",
                    construct(thread, "sun/management/MemoryPoolImpl", "(Ljava/lang/String;ZJJ)V",
                              {name, true, kUndefined, kUndefined}));
}

Array* memoryManagers(Thread& thread) {
  const Handle name(thread, newString(thread, "Hunch Generational"));
  const bool isExtended =
      jvm().modules.moduleOfPackage(thread.engine().bootLoader(), "com/sun/management/internal").isNamed();
  return arrayOfOne(thread, "java/lang/management/MemoryManagerMXBean",
                    construct(thread,
                              isExtended ? "com/sun/management/internal/GarbageCollectorExtImpl"
                                         : "sun/management/GarbageCollectorImpl",
                              "(Ljava/lang/String;)V", {name}));
}

} // namespace

void addMemoryBeanNatives(Natives& natives) {
  natives.of("sun/management/VMManagementImpl").add("getVerboseGC", [](Thread& thread) {
    return usageLog(thread).isVerbose.load();
  });
  natives.of("sun/management/MemoryImpl")
      .add<memoryPools>("getMemoryPools0")
      .add<memoryManagers>("getMemoryManagers0")
      .add<memoryUsage>("getMemoryUsage0")
      .add("setVerboseGC", [](Thread& thread, Object*, bool isOn) { usageLog(thread).isVerbose = isOn; });
  natives.of("sun/management/MemoryPoolImpl")
      .add<heapUsage>("getUsage0")
      .add<peakUsage>("getPeakUsage0")
      .add("resetPeakUsage0", [](Thread& thread) { usageLog(thread).resetPeak(); })
      .add<usageAfterCollection>("getCollectionUsage0")
      .add<memoryManagers>("getMemoryManagers0");
  natives.of("sun/management/MemoryManagerImpl").add<memoryPools>("getMemoryPools0");
  natives.of("sun/management/GarbageCollectorImpl")
      .add("getCollectionCount", [](Thread& thread) -> int64_t { return thread.engine().statistics().collections(); })
      .add("getCollectionTime", [](Thread& thread) { return toMillis(thread.engine().statistics().pauseTime()); });
  natives.of("com/sun/management/internal/GcInfoBuilder")
      .ignore("getNumGcExtAttributes")
      .ignore("fillGcAttributeInfo")
      .add<lastCollection>("getLastGcInfo0");
  natives.of("com/sun/management/internal/GarbageCollectorExtImpl").ignore("setNotificationEnabled");
}

} // namespace hunch::jdk
