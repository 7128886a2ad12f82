#pragma once

#include "heap/UsageLog.h"
#include "jdk/Guest.h"

// Memory as java.lang.management divides it.
namespace hunch::jdk {

enum class Pool : uint8_t { Eden, Survivors, Old, Metaspace, OtherMetadata, CodeCache };
inline constexpr auto kPools =
    std::to_array({Pool::Eden, Pool::Survivors, Pool::Old, Pool::Metaspace, Pool::OtherMetadata, Pool::CodeCache});

/// Monitoring tools tell the kind of a pool by the end of its name.
std::string_view nameOf(Pool pool);
std::string_view collectorNameOf(heap::CollectionKind kind);

inline bool isInHeap(Pool pool) { return pool <= Pool::Old; }
inline bool isCollectedBy(Pool pool, heap::CollectionKind kind) {
  return pool < Pool::Old || (pool == Pool::Old && kind == heap::CollectionKind::Full);
}

/// A java.lang.management.MemoryUsage.
struct PoolUsage {
  static constexpr int64_t kUndefined = -1;

  int64_t initial = 0;
  int64_t used = 0;
  int64_t committed = 0;
  int64_t max = kUndefined;
};

PoolUsage usageOf(Pool pool, const heap::HeapUsage& heap, size_t metadataBytes);
PoolUsage currentUsageOf(Pool pool);
inline PoolUsage usageBefore(Pool pool, const heap::CollectionRecord& record) {
  return usageOf(pool, record.before, record.metadataBefore);
}
inline PoolUsage usageAfter(Pool pool, const heap::CollectionRecord& record) {
  return usageOf(pool, record.after, record.metadataAfter);
}

Object* newUsage(Thread& thread, PoolUsage usage);

/// A com.sun.management.GcInfo, for the collection that is number `id` of its kind.
Object* newCollectionInfo(Thread& thread, const Handle& builder, uint64_t id, const heap::CollectionRecord& record);

} // namespace hunch::jdk
