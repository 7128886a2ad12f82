// The memory and collector beans of java.lang.management. A bean is told from its kin by its name.

#include "jdk/Jvm.h"
#include "support/log/UnifiedLog.h"

namespace hunch::jdk {

namespace {

using heap::CollectionKind;
using Threshold = MemoryMonitor::Threshold;

/// A collector, or what stands for the manager of pools outside the heap.
struct Manager {
  std::string_view name;
  std::optional<CollectionKind> kind;
  std::vector<Pool> otherPools;

  bool manages(Pool pool) const {
    return kind ? isCollectedBy(pool, *kind) : std::ranges::count(otherPools, pool) != 0;
  }
};

std::vector<Manager> allManagers() {
  return {{collectorNameOf(CollectionKind::Young), CollectionKind::Young, {}},
          {collectorNameOf(CollectionKind::Full), CollectionKind::Full, {}},
          {"Metaspace Manager", {}, {Pool::Metaspace, Pool::OtherMetadata}},
          {"CodeCacheManager", {}, {Pool::CodeCache}}};
}

std::string nameOfBean(const Object& bean) {
  const Class* type = &classOf(&bean);
  while (!type->findField("name")) type = type->super;
  return textOf(type->findField("name")->load(&bean).asObject());
}

Pool poolOf(const Object& bean) {
  return *std::ranges::find(kPools, nameOfBean(bean), [](Pool pool) { return nameOf(pool); });
}

Manager managerOf(const Object& bean) {
  const std::vector<Manager> managers = allManagers();
  return *std::ranges::find(managers, nameOfBean(bean), &Manager::name);
}

const heap::UsageLog::Totals& totalsOf(Thread& thread, const Object& collector) {
  return thread.engine().heap().history().of(*managerOf(collector).kind);
}

Array* newPools(Thread& thread, std::span<const Pool> pools) {
  return mapToArray(thread, "java/lang/management/MemoryPoolMXBean", pools, [&](Pool pool) {
    const Handle name(thread, newString(thread, nameOf(pool)));
    // A threshold of -1 is one that the pool does not support. As on HotSpot, the young ones have none for usage.
    const auto support = [](bool isSupported) -> int64_t { return isSupported ? 0 : -1; };
    return construct(thread, "sun/management/MemoryPoolImpl", "(Ljava/lang/String;ZJJ)V",
                     {name, isInHeap(pool), support(pool >= Pool::Old), support(isInHeap(pool))});
  });
}

Array* newManagers(Thread& thread, const std::vector<Manager>& managers) {
  const bool isExtended =
      jvm().modules.moduleOfPackage(thread.engine().bootLoader(), "com/sun/management/internal").isNamed();
  const std::string_view collectorClass =
      isExtended ? "com/sun/management/internal/GarbageCollectorExtImpl" : "sun/management/GarbageCollectorImpl";
  return mapToArray(thread, "java/lang/management/MemoryManagerMXBean", managers, [&](const Manager& manager) {
    const Handle name(thread, newString(thread, manager.name));
    return construct(thread, manager.kind ? collectorClass : "sun/management/MemoryManagerImpl",
                     "(Ljava/lang/String;)V", {name});
  });
}

Array* poolsOfManager(Thread& thread, Object& bean) {
  std::vector<Pool> pools;
  std::ranges::copy_if(kPools, std::back_inserter(pools),
                       [manager = managerOf(bean)](Pool pool) { return manager.manages(pool); });
  return newPools(thread, pools);
}

Array* managersOfPool(Thread& thread, Object& bean) {
  std::vector<Manager> managers = allManagers();
  std::erase_if(managers, [pool = poolOf(bean)](const Manager& manager) { return !manager.manages(pool); });
  return newManagers(thread, managers);
}

Object* totalUsage(Thread& thread, Object*, bool isHeap) {
  const auto toLong = [](size_t bytes) { return static_cast<int64_t>(bytes); };
  const heap::Heap& heap = thread.engine().heap();
  if (isHeap)
    return newUsage(thread, {toLong(thread.engine().flags().InitialHeapSize), toLong(heap.usedBytes()),
                             toLong(heap.capacityBytes()), toLong(heap.maxBytes())});
  int64_t used = 0;
  for (const Pool pool : kPools) used += isInHeap(pool) ? 0 : currentUsageOf(pool).used;
  return newUsage(thread, {.used = used, .committed = used});
}

Object* usageAfterCollection(Thread& thread, Object& bean) {
  const Pool pool = poolOf(bean);
  if (!isInHeap(pool)) return nullptr;
  const heap::UsageLog& history = thread.engine().heap().history();
  return newUsage(thread, usageAfter(pool, pool == Pool::Old ? history.of(CollectionKind::Full).last : history.last()));
}

Object* lastCollection(Thread& thread, const Handle& builder, Object& collector) {
  const heap::UsageLog::Totals totals = totalsOf(thread, collector);
  return totals.count == 0 ? nullptr : newCollectionInfo(thread, builder, totals.count, totals.last);
}

template <Threshold Kind>
void setSensor(Thread&, Object& bean, Object& sensor) {
  jvm().memoryMonitor.setSensor(poolOf(bean), Kind, &sensor);
}

template <Threshold Kind>
void setThreshold(Thread& thread, Object& bean, int64_t, int64_t bytes) {
  jvm().memoryMonitor.setThreshold(thread, poolOf(bean), Kind, bytes);
}

void setNotifying(Thread& thread, Object*, Object& collector, bool isOn) {
  jvm().memoryMonitor.setListeningBean(thread, *managerOf(collector).kind, isOn ? &collector : nullptr);
}

} // namespace

void addMemoryBeanNatives(Natives& natives) {
  natives.of("sun/management/VMManagementImpl").add("getVerboseGC", [](Thread& thread) {
    return thread.engine().log().isVerbose(LogTopic::Gc);
  });
  natives.of("sun/management/MemoryImpl")
      .add("getMemoryPools0", [](Thread& thread) { return newPools(thread, kPools); })
      .add("getMemoryManagers0", [](Thread& thread) { return newManagers(thread, allManagers()); })
      .add<totalUsage>("getMemoryUsage0")
      .add("setVerboseGC",
           [](Thread& thread, Object*, bool isOn) { thread.engine().log().setVerbose(LogTopic::Gc, isOn); });
  natives.of("sun/management/MemoryPoolImpl")
      .add("getUsage0", [](Thread& thread, Object& bean) { return newUsage(thread, currentUsageOf(poolOf(bean))); })
      .add("getPeakUsage0",
           [](Thread& thread, Object& bean) { return newUsage(thread, jvm().memoryMonitor.peakOf(poolOf(bean))); })
      .add("resetPeakUsage0", [](Thread&, Object& bean) { jvm().memoryMonitor.resetPeak(poolOf(bean)); })
      .add<usageAfterCollection>("getCollectionUsage0")
      .add<setSensor<Threshold::Usage>>("setPoolUsageSensor")
      .add<setSensor<Threshold::AfterCollection>>("setPoolCollectionSensor")
      .add<setThreshold<Threshold::Usage>>("setUsageThreshold0")
      .add<setThreshold<Threshold::AfterCollection>>("setCollectionThreshold0")
      .add<managersOfPool>("getMemoryManagers0");
  natives.of("sun/management/MemoryManagerImpl").add<poolsOfManager>("getMemoryPools0");
  natives.of("sun/management/GarbageCollectorImpl")
      .add("getCollectionCount", [](Thread& thread, Object& bean) -> int64_t { return totalsOf(thread, bean).count; })
      .add("getCollectionTime", [](Thread& thread, Object& bean) -> int64_t {
        return totalsOf(thread, bean).time / std::chrono::milliseconds(1);
      });
  natives.of("com/sun/management/internal/GcInfoBuilder")
      .ignore("getNumGcExtAttributes")
      .ignore("fillGcAttributeInfo")
      .add<lastCollection>("getLastGcInfo0");
  natives.of("com/sun/management/internal/GarbageCollectorExtImpl").add<setNotifying>("setNotificationEnabled");
}

} // namespace hunch::jdk
