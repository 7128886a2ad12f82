#include "heap/Heap.h"

#include "heap/Collector.h"
#include "heap/Generations.h"
#include "heap/MoveSlots.h"
#include "heap/SizingPolicy.h"
#include "heap/WalkSpace.h"
#include "heap/metadata/LowMemory.h"
#include "support/EventLog.h"
#include "support/Flags.h"
#include "support/Statistics.h"

#include <mutex>

namespace hunch::heap {

namespace {

/// A buffer is zeroed just before use, and at this size it is still in the cache when it is filled.
constexpr size_t kBufferBytes = 64 * kKiB;
/// A small eden has smaller buffers, so that a few threads do not drain it.
constexpr size_t kMinBuffersInEden = 64;
constexpr uint64_t kStressCollectionsPerFull = 100;

/// What a full heap may hold beyond its limit: enough for some dozens of errors with their stack traces.
constexpr size_t kAllowanceBytes = 256 * kKiB;

/// Lets the collector move objects for its lifetime, unless the calling thread has pinned one.
class CollectionScope {
public:
  explicit CollectionScope(World& world) : world_(world), mayCollect_(world.forbidPinning()) {
    if (mayCollect_) world_.stopWorld();
  }
  CollectionScope(const CollectionScope&) = delete;
  CollectionScope& operator=(const CollectionScope&) = delete;
  ~CollectionScope() {
    if (!mayCollect_) return;
    world_.resumeWorld();
    world_.allowPinning();
  }

  bool mayCollect() const { return mayCollect_; }

private:
  World& world_;
  const bool mayCollect_;
};

} // namespace

/// The slow path of allocation. `mutex_` orders running threads among themselves. It is never held across a stop of the
/// world, so a collection finds it free.
class Heap::Implementation {
public:
  Implementation(const Flags& flags, const Reports& reports, World& world)
      : policy(flags), generations(policy.maxHeapBytes(), policy.maxEdenBytes(), policy.maxSurvivorBytes(),
                                   flags.UseCompressedOops, std::max(flags.HeapBaseMinAddress, kLowMemoryEnd)),
        collector_(flags, generations, policy, world, reports), statistics_(reports.statistics), world_(world),
        neverCollects_(flags.UseEpsilonGC), isSampled_(reports.events.ticks().isEnabled()),
        stressInterval_(flags.CollectEvery),
        stressCollectionsPerFull_(flags.StressUnloading ? 1 : kStressCollectionsPerFull) {}

  char* allocate(AllocationBuffer& buffer, size_t bytes) {
    if (neverCollects_) return tryAllocateYoung(buffer, bytes);
    if (isStressed_ && ++stressedAllocations_ % stressInterval_ == 0) collectUnderStress();
    // Memory is claimed only while the world runs: another collection may follow ours before this thread goes on.
    while (true) {
      const uint64_t collectionsSeen = collector_.count();
      const Demand demand{bytes, bytes >= kLargeObjectBytes && bytes > policy.edenBytes() / 2};
      if (char* memory = demand.isOld ? tryAllocateOld(buffer, bytes) : tryAllocateYoung(buffer, bytes)) return memory;
      const CollectionScope scope(world_);
      if (!scope.mayCollect()) return bytes < kLargeObjectBytes && !isOverdrawn() ? overdraw(buffer, bytes) : nullptr;
      if (!demand.isOld) isOverLimit_ = false;
      if (collector_.count() == collectionsSeen && !collector_.satisfy(demand)) return nullptr;
    }
  }

  char* allocateFromReserve(AllocationBuffer& buffer, size_t bytes) {
    if (isStressed_ && ++stressedAllocations_ % stressInterval_ == 0) owesStress_ = true;
    if (char* memory = tryAllocateYoung(buffer, bytes)) return memory;
    return overdraw(buffer, bytes);
  }

  char* sample(char* memory, const Shape& shape) {
    if (isSampled_ && memory) world_.noteAllocation(shape);
    return memory;
  }

  bool isOverdue() const { return isOverLimit_ || owesStress_; }

  bool isOverdrawn() {
    const std::scoped_lock lock(mutex_);
    return history().last().after.used() > policy.maxHeapBytes() + kAllowanceBytes ||
           generations.eden.used() > policy.edenBytes() + (Generations::kReserveBytes / 2);
  }

  bool collectIfOverdue() {
    if (owesStress_.exchange(false)) collectUnderStress();
    if (!isOverLimit_ || neverCollects_) return !isOverLimit_;
    const uint64_t collectionsSeen = collector_.count();
    const CollectionScope scope(world_);
    if (!scope.mayCollect()) return !isOverdrawn();
    isOverLimit_ = false;
    return collector_.count() != collectionsSeen || collector_.satisfy({});
  }

  void retire(AllocationBuffer& buffer) {
    statistics_.bytesAllocated -= buffer.remaining();
    buffer = {.claimedBytes = buffer.allocatedBytes()};
  }

  void retireAllBuffers() {
    world_.stopWorld();
    world_.retireAllocationBuffers();
    world_.resumeWorld();
  }

  void collect(CollectionKind kind, CollectionCause cause) {
    if (neverCollects_) return;
    if (const CollectionScope scope(world_); scope.mayCollect()) collector_.collect(kind, cause);
  }

  /// From here on no thread gets a buffer, so that every allocation of every tier comes this way.
  void startStress() {
    if (stressInterval_ == 0) return;
    isStressed_ = true;
    retireAllBuffers();
  }

  size_t usedBytes() {
    const std::scoped_lock lock(mutex_);
    return std::min(generations.used(), policy.maxHeapBytes());
  }

  HeapUsage usage() {
    const std::scoped_lock lock(mutex_);
    return collector_.usage();
  }

  const UsageLog& history() const { return collector_.history(); }
  void logExit() { collector_.logExit(usage()); }

  SizingPolicy policy;
  Generations generations;

private:
  size_t freeBytes() const { return policy.maxHeapBytes() - std::min(generations.used(), policy.maxHeapBytes()); }

  size_t nextBufferBytes(const AllocationBuffer& buffer) const {
    const size_t usual = std::min(kBufferBytes, alignObjectSize(policy.edenBytes() / kMinBuffersInEden));
    if (!isSampled_) return usual;
    // Samples fall where a buffer ends. With equal buffers, that would be the same object of a loop every time.
    constexpr uint64_t kScatter = 0x9E3779B97F4A7C15;
    return alignObjectSize(usual - (((buffer.claimedBytes * kScatter) >> 32) % (usual / 8)));
  }

  char* tryAllocateYoung(AllocationBuffer& buffer, size_t bytes) {
    const size_t bufferBytes = nextBufferBytes(buffer);
    // A larger object goes beside the buffer, whose rest is still worth keeping.
    const bool refills = bytes <= bufferBytes / 8 && !isStressed_;

    std::unique_lock lock(mutex_);
    Space& space = neverCollects_ ? generations.old : generations.eden;
    const size_t limit = neverCollects_ ? policy.maxHeapBytes() : policy.edenBytes();
    const size_t room = std::min(freeBytes(), limit - std::min(space.used(), limit));
    if (bytes > room) return nullptr;
    const size_t claimed = refills ? std::min(bufferBytes, room) : bytes;
    char* memory = space.allocate(claimed);
    lock.unlock();

    if (refills) {
      retire(buffer);
      buffer.top = memory + bytes;
      buffer.end = memory + claimed;
    }
    return handOut(buffer, space, memory, claimed);
  }

  char* overdraw(AllocationBuffer& buffer, size_t bytes) {
    isOverLimit_ = true;
    std::unique_lock lock(mutex_);
    char* memory = generations.eden.allocate(bytes);
    lock.unlock();
    return handOut(buffer, generations.eden, memory, bytes);
  }

  char* tryAllocateOld(AllocationBuffer& buffer, size_t bytes) {
    std::unique_lock lock(mutex_);
    if (bytes > freeBytes() || generations.old.used() + bytes > policy.oldBytes()) return nullptr;
    char* memory = generations.allocateOld(bytes);
    lock.unlock();
    return handOut(buffer, generations.old, memory, bytes);
  }

  char* handOut(AllocationBuffer& buffer, const Space& space, char* memory, size_t bytes) {
    space.zero(memory, bytes);
    buffer.claimedBytes += bytes;
    statistics_.bytesAllocated += bytes;
    return memory;
  }

  void collectUnderStress() {
    const bool isFull = ++stressCollections_ % stressCollectionsPerFull_ == 0;
    collect(isFull ? CollectionKind::Full : CollectionKind::Young, CollectionCause::Stress);
  }

  Collector collector_;
  Statistics& statistics_;
  World& world_;
  std::mutex mutex_;
  const bool neverCollects_; ///< All is then allocated in the old space, which is as large as the heap.
  const bool isSampled_;
  const uint64_t stressInterval_;
  const uint64_t stressCollectionsPerFull_;
  std::atomic<bool> isStressed_ = false;
  std::atomic<uint64_t> stressedAllocations_ = 0;
  std::atomic<uint64_t> stressCollections_ = 0;
  std::atomic<bool> owesStress_ = false;
  std::atomic<bool> isOverLimit_ = false;
};

Heap::Heap(const Flags& flags, const Reports& reports, World& world)
    : implementation_(std::make_unique<Implementation>(flags, reports, world)),
      cardBase_(implementation_->generations.cards.base()), references_(implementation_->generations.references) {}

Heap::~Heap() = default;

char* Heap::allocateSlowly(AllocationBuffer& buffer, const Shape& shape, size_t bytes) {
  return implementation_->sample(implementation_->allocate(buffer, bytes), shape);
}

Object* Heap::allocateWithoutCollecting(AllocationBuffer& buffer, const Shape& shape, int32_t length) {
  const size_t bytes = shape.isArray() ? arraySize(shape.elementSize, length) : shape.instanceSize;
  char* memory = buffer.tryAllocate(bytes);
  if (!memory) memory = implementation_->sample(implementation_->allocateFromReserve(buffer, bytes), shape);
  return shape.isArray() ? initializeArray(memory, shape, length) : initializeInstance(memory, shape);
}

bool Heap::isOverdue() const { return implementation_->isOverdue(); }
bool Heap::isOverdrawn() const { return implementation_->isOverdrawn(); }

bool Heap::collectIfOverdue() { return implementation_->collectIfOverdue(); }

void Heap::retire(AllocationBuffer& buffer) { implementation_->retire(buffer); }

void Heap::markCards(HeapSlot first, size_t bytes) {
  // Only the cards of the old space are ever read.
  if (bytes == 0 || implementation_->generations.isYoung(first.address())) return;
  const auto start = reinterpret_cast<uintptr_t>(first.address());
  const uintptr_t firstCard = start >> kCardShift;
  const uintptr_t lastCard = (start + bytes - 1) >> kCardShift;
  if (firstCard == lastCard) return markCard(first);
  std::memset(cardBase_ + firstCard, kDirtyCard, lastCard - firstCard + 1);
}

void Heap::copyReferences(HeapSlot to, HeapSlot from, size_t bytes) {
  moveSlots(to, from, bytes);
  markCards(to, bytes);
}

void Heap::collect(CollectionKind kind, CollectionCause cause) { implementation_->collect(kind, cause); }

void Heap::startStress() { implementation_->startStress(); }

void Heap::settleStatistics() { implementation_->retireAllBuffers(); }

void Heap::forEachObject(const std::function<void(Object*)>& visit) const {
  const Generations& generations = implementation_->generations;
  for (const Space* space : {&generations.old, &generations.survivors, &generations.eden})
    heap::forEachObject(*space, visit);
}

bool Heap::contains(const void* address) const { return implementation_->generations.memory.contains(address); }

bool Heap::isYoung(const Object* object) const { return implementation_->generations.isYoung(object); }

size_t Heap::maxBytes() const { return implementation_->policy.maxHeapBytes(); }

size_t Heap::capacityBytes() const { return std::max(implementation_->policy.capacityBytes(), usedBytes()); }

HeapUsage Heap::usage() const { return implementation_->usage(); }
const UsageLog& Heap::history() const { return implementation_->history(); }
void Heap::logExit() { implementation_->logExit(); }

size_t Heap::usedBytes() const { return implementation_->usedBytes(); }

} // namespace hunch::heap
