// The runtime, class loading, compilation and memory beans of java.lang.management. The heap is one pool with one
// collector.

#include "jdk/Jvm.h"
#include "support/Statistics.h"

#include <algorithm>
#include <malloc.h>
#include <unistd.h>

namespace hunch::jdk {
namespace {

using std::chrono::milliseconds;

constexpr int64_t kUndefined = -1;

int64_t toMillis(std::chrono::nanoseconds time) { return std::chrono::duration_cast<milliseconds>(time).count(); }

int64_t uptime(Thread&) { return toMillis(std::chrono::steady_clock::now() - jvm().startTime); }

int64_t startDate(Thread& thread) {
  static const int64_t kDate = toMillis(std::chrono::system_clock::now().time_since_epoch()) - uptime(thread);
  return kDate;
}

int64_t classCount(Thread& thread) {
  return std::ranges::count_if(runtime::allLoadedClasses(thread.engine()),
                               [](const Class* type) { return type->file; });
}

void declareSupport(Thread& thread) {
  const Class* support = bootClass(thread, "sun/management/VMManagementImpl");
  if (!support) return;
  for (const std::string_view feature :
       {"compTimeMonitoringSupport", "currentThreadCpuTimeSupport", "otherThreadCpuTimeSupport",
        "objectMonitorUsageSupport", "synchronizerUsageSupport"})
    staticField<bool>(*support, feature) = true;
}

Object* newUsage(Thread& thread, int64_t initial, int64_t used, int64_t committed, int64_t max) {
  committed = std::max(committed, used);
  return construct(thread, "java/lang/management/MemoryUsage", "(JJJJ)V",
                   {initial, used, committed, max == kUndefined ? max : std::max(max, committed)});
}

Object* heapUsage(Thread& thread) {
  const heap::Heap& heap = thread.engine().heap();
  return newUsage(thread, thread.engine().flags().InitialHeapSize, heap.usedBytes(), heap.capacityBytes(),
                  heap.maxBytes());
}

/// What is not the heap is reported as the process's C heap, where class files and profiles live.
Object* memoryUsage(Thread& thread, Object*, bool isHeap) {
  if (isHeap) return heapUsage(thread);
  const struct mallinfo2 malloced = mallinfo2();
  return newUsage(thread, kUndefined, malloced.uordblks + malloced.hblkhd, malloced.arena + malloced.hblkhd,
                  kUndefined);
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

void addManagementNatives(Natives& natives) {
  natives.of("sun/management/VMManagementImpl")
      .add<declareSupport>("initOptionalSupportFields")
      .add<startDate>("getStartupTime")
      .add<uptime>("getUptime0")
      .add("getProcessId", [](Thread&) -> int32_t { return getpid(); })
      .add<classCount>("getTotalClassCount")
      .ignore("getUnloadedClassCount")
      .add("getVerboseClass", [](Thread&) { return jvm().options.logsClassLoading; })
      .ignore("getVerboseGC")
      .add("getTotalCompileTime", [](Thread& thread) { return toMillis(thread.engine().statistics().compileTime()); });
  natives.of("sun/management/ClassLoadingImpl").add("setVerboseClass", [](Thread&, bool isOn) {
    jvm().options.logsClassLoading = isOn;
  });
  natives.of("sun/management/MemoryImpl")
      .add<memoryPools>("getMemoryPools0")
      .add<memoryManagers>("getMemoryManagers0")
      .add<memoryUsage>("getMemoryUsage0");
  natives.of("sun/management/MemoryPoolImpl")
      .add<heapUsage>("getUsage0")
      .add("getPeakUsage0",
           [](Thread& thread) {
             // The heap keeps no high-water mark, but fills what it has committed before it collects.
             const heap::Heap& heap = thread.engine().heap();
             const size_t peak =
                 thread.engine().statistics().collections() > 0 ? heap.capacityBytes() : heap.usedBytes();
             return newUsage(thread, thread.engine().flags().InitialHeapSize, peak, heap.capacityBytes(),
                             heap.maxBytes());
           })
      .ignore("resetPeakUsage0")
      .ignore("getCollectionUsage0")
      .add<memoryManagers>("getMemoryManagers0");
  natives.of("sun/management/MemoryManagerImpl").add<memoryPools>("getMemoryPools0");
  natives.of("sun/management/GarbageCollectorImpl")
      .add("getCollectionCount", [](Thread& thread) -> int64_t { return thread.engine().statistics().collections(); })
      .add("getCollectionTime", [](Thread& thread) { return toMillis(thread.engine().statistics().pauseTime()); });
  // There are no details of the last collection, no notifications, and no HotSpot flags to look up.
  natives.of("com/sun/management/internal/GcInfoBuilder")
      .ignore("getNumGcExtAttributes")
      .ignore("fillGcAttributeInfo")
      .ignore("getLastGcInfo0");
  natives.of("com/sun/management/internal/GarbageCollectorExtImpl").ignore("setNotificationEnabled");
  natives.of("com/sun/management/internal/Flag")
      .ignore("getInternalFlagCount")
      .ignore("getFlags")
      .add("getAllFlagNames", [](Thread& thread) { return newObjectArray(thread, "java/lang/String", 0); });
}

} // namespace hunch::jdk
