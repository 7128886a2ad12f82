#include "jdk/management/MemoryPools.h"

#include "jdk/Jvm.h"
#include "runtime/classes/Metaspace.h"
#include "runtime/code/CodeCache.h"

namespace hunch::jdk {

std::string_view nameOf(Pool pool) {
  constexpr std::string_view kNames[] = {"Hunch Eden Space", "Hunch Survivor Space", "Hunch Old Gen",
                                         "Metaspace",        "Hunch Other Metadata", "CodeCache"};
  return kNames[static_cast<size_t>(pool)];
}

std::string_view collectorNameOf(heap::CollectionKind kind) {
  return kind == heap::CollectionKind::Young ? "Hunch Young Generation" : "Hunch Old Generation";
}

PoolUsage usageOf(Pool pool, const heap::HeapUsage& heap, size_t metadataBytes) {
  const runtime::Engine& engine = *jvm().engine;
  const auto of = [](heap::SpaceUsage space, size_t max = SIZE_MAX) {
    return PoolUsage{0, static_cast<int64_t>(space.used), static_cast<int64_t>(space.capacity),
                     std::in_range<int64_t>(max) ? static_cast<int64_t>(max) : PoolUsage::kUndefined};
  };
  const auto whole = [&](size_t bytes, size_t max) { return of({bytes, bytes}, max); };
  switch (pool) {
  case Pool::Eden: return of(heap.eden);
  case Pool::Survivors: return of(heap.survivors);
  case Pool::Old: return of(heap.old, engine.heap().maxBytes());
  case Pool::Metaspace: return whole(metadataBytes, engine.flags().MaxMetaspaceSize);
  case Pool::OtherMetadata:
    return whole(std::max(engine.metaspace().usedBytes(), metadataBytes) - metadataBytes, SIZE_MAX);
  case Pool::CodeCache: break;
  }
  return whole(engine.codeCache().usedBytes(), engine.codeCache().capacityBytes());
}

PoolUsage currentUsageOf(Pool pool) {
  return usageOf(pool, jvm().engine->heap().usage(), jvm().engine->metaspace().limitedBytes());
}

Object* newUsage(Thread& thread, PoolUsage usage) {
  const int64_t committed = std::max(usage.committed, usage.used);
  const int64_t max = usage.max == PoolUsage::kUndefined ? usage.max : std::max(usage.max, committed);
  return construct(thread, "java/lang/management/MemoryUsage", "(JJJJ)V", {usage.initial, usage.used, committed, max});
}

Object* newCollectionInfo(Thread& thread, const Handle& builder, uint64_t id, const heap::CollectionRecord& record) {
  const auto usages = [&](auto usageAt) {
    return mapToArray(thread, "java/lang/management/MemoryUsage", kPools,
                      [&](Pool pool) { return newUsage(thread, usageAt(pool, record)); });
  };
  const auto uptimeAt = [](auto time) -> int64_t { return (time - jvm().startTime) / std::chrono::milliseconds(1); };
  const Handle before(thread, usages(usageBefore));
  const Handle after(thread, usages(usageAfter));
  const Handle noAttributes(thread, newObjectArray(thread, "java/lang/Object", 0));
  return construct(
      thread, "com/sun/management/GcInfo",
      "(Lcom/sun/management/internal/GcInfoBuilder;JJJ[Ljava/lang/management/MemoryUsage;"
      "[Ljava/lang/management/MemoryUsage;[Ljava/lang/Object;)V",
      {builder, static_cast<int64_t>(id), uptimeAt(record.start), uptimeAt(record.end), before, after, noAttributes});
}

} // namespace hunch::jdk
