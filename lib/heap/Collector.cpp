#include "heap/Collector.h"

#include "heap/VerifyHeap.h"
#include "heap/full/MarkCompact.h"
#include "heap/young/Scavenge.h"
#include "support/EventLog.h"
#include "support/Flags.h"
#include "support/Statistics.h"

namespace hunch::heap {

namespace {

// Memory counts as exhausted after this many full collections in a row that leave less than 2% of the heap free.
constexpr int kMaxFruitlessCollections = 5;
constexpr size_t kHeapToSlack = 50;

} // namespace

Collector::Collector(const Flags& flags, Generations& generations, SizingPolicy& policy, World& world,
                     const Reports& reports)
    : generations_(generations), policy_(policy), world_(world), statistics_(reports.statistics),
      events_(reports.events), verifies_(flags.VerifyHeap), poisons_(flags.VerifyHeap || flags.CollectEvery > 0),
      gang_(flags.collectorThreads(), reports.events.ticks()), log_(reports.log, flags, policy.maxHeapBytes()) {}

HeapUsage Collector::usage() const {
  HeapUsage usage = {{generations_.eden.used()}, {generations_.survivors.used()}, {generations_.old.used()}};
  // The capacity that is not in use goes to the young spaces first.
  size_t spare = policy_.capacityBytes() - std::min(usage.used(), policy_.capacityBytes());
  for (const auto& [space, limit] : {std::pair{&usage.eden, policy_.edenBytes()},
                                     {&usage.survivors, policy_.survivorBytes()},
                                     {&usage.old, policy_.maxHeapBytes()}}) {
    space->capacity = std::clamp(limit, space->used, space->used + spare);
    spare -= space->capacity - space->used;
  }
  return usage;
}

void Collector::runPause(CollectionKind kind, CollectionCause cause, auto collection) {
  const CpuTicks::Scope collecting(events_.ticks(), Activity::Collector);
  CollectionRecord record = {.number = count_ + 1,
                             .kind = kind,
                             .cause = cause,
                             .start = Clock::now(),
                             .before = usage(),
                             .metadataBefore = world_.metadataBytes()};
  log_.started(record);
  world_.retireAllocationBuffers();
  if (verifies_) verifyHeap(generations_, world_, "before a collection");
  const std::vector<Object*> references = collection();
  releaseUnusedMemory();
  if (!references.empty()) world_.enqueueReferences(references);
  if (verifies_) verifyHeap(generations_, world_, "after a collection");

  ++count_;
  record.end = lastPauseEnd_ = Clock::now();
  record.after = usage();
  record.metadataAfter = world_.metadataBytes();
  report(record);
  world_.collectionEnded();
}

void Collector::report(const CollectionRecord& record) {
  const bool isFull = record.kind == CollectionKind::Full;
  const Clock::duration pause = record.end - record.start;
  statistics_.recordCollection(isFull, pause);
  events_.record("collect", {{"kind", isFull ? "full" : "young"},
                             {"cause", namesOf(record.cause).event},
                             {"pause_us", pause / std::chrono::microseconds(1)},
                             {"used_before", record.before.used()},
                             {"used_after", record.after.used()},
                             {"old_used", record.after.old.used},
                             {"eden_size", policy_.edenBytes()}});
  history_.add(record);
  log_.ended(record);
}

ReferencePolicy Collector::referencePolicyFor(CollectionCause cause) const {
  if (cause == CollectionCause::LastResort) return {[](const Object*) { return true; }};
  // A cache of classes can fill the machine long before it fills the heap.
  const size_t usedBytes =
      history_.last().after.used() + (cause == CollectionCause::Metadata ? world_.groupBytes() : 0);
  const size_t freeBytes = policy_.maxHeapBytes() - std::min(usedBytes, policy_.maxHeapBytes());
  return {[this, freeBytes](const Object* soft) { return world_.isSoftReferenceStale(soft, freeBytes); }};
}

void Collector::collectYoung(CollectionCause cause) {
  runPause(CollectionKind::Young, cause, [&] {
    const Clock::time_point start = Clock::now();
    const size_t edenBytes = generations_.eden.used();
    const size_t youngBytes = edenBytes + generations_.survivors.used();
    ScavengeResult result = scavenge(generations_, world_, gang_,
                                     {.tenuringAge = policy_.tenuringAge(),
                                      .survivorBytes = policy_.survivorBytes(),
                                      .references = referencePolicyFor(cause),
                                      .poison = poisons_});
    if (cause == CollectionCause::Allocation)
      policy_.adaptEden({.interval = start - lastPauseEnd_,
                         .pause = Clock::now() - start,
                         .timeInRoots = result.timeInRoots,
                         .edenBytes = edenBytes,
                         .youngBytes = youngBytes,
                         .survivorBytes = generations_.survivors.used(),
                         .promotedBytes = result.promotedBytes,
                         .oldBytes = generations_.old.used()});
    policy_.adaptTenuring(result.survivorsByAge);
    return std::move(result.deliveredReferences);
  });
}

void Collector::collectFully(CollectionCause cause, Demand demand) {
  runPause(CollectionKind::Full, cause, [&] {
    MarkCompactResult result = markCompact(generations_, world_, gang_, referencePolicyFor(cause), poisons_);
    world_.freeUnreachedGroups();
    keptSoftReferents_ = result.keptSoftReferents;
    policy_.adaptOld(generations_.old.used() + (demand.isOld && hasRoom(demand.bytes) ? demand.bytes : 0));
    return std::move(result.deliveredReferences);
  });
}

void Collector::collect(CollectionKind kind, CollectionCause cause) {
  kind == CollectionKind::Young ? collectYoung(cause) : collectFully(cause, {});
}

bool Collector::satisfy(Demand demand) {
  const size_t comfortableBytes = demand.bytes + (policy_.maxHeapBytes() / kHeapToSlack);
  const size_t oldBytes = generations_.old.used();
  if (!demand.isOld && !policy_.expectsOverflow(generations_.used() - oldBytes, oldBytes)) {
    collectYoung(CollectionCause::Allocation);
    if (hasRoom(comfortableBytes)) return true;
  }
  collectFully(CollectionCause::Allocation, demand);
  if (!hasRoom(comfortableBytes) && keptSoftReferents_) collectFully(CollectionCause::LastResort, demand);

  fruitlessCollections_ = hasRoom(comfortableBytes) ? 0 : fruitlessCollections_ + 1;
  if (hasRoom(demand.bytes) && fruitlessCollections_ < kMaxFruitlessCollections) return true;
  // The program gets a fresh start, to handle the error with what little is free.
  fruitlessCollections_ = 0;
  return false;
}

// Pages that will soon be used again are kept, as long as all of them together fit in the heap's limit.
void Collector::releaseUnusedMemory() {
  const size_t limit = policy_.residentBytes();
  const size_t youngBytes = policy_.edenBytes() + (2 * policy_.survivorBytes());
  // The young spaces change their size with every pause, and a fresh page costs as much as copying one.
  const size_t slack = (2 * youngBytes) + policy_.oldBytes() <= limit ? 2 : 1;
  generations_.eden.releaseBeyond(slack * policy_.edenBytes());
  generations_.survivors.releaseBeyond(slack * policy_.survivorBytes());
  generations_.spareSurvivors.releaseBeyond(slack * policy_.survivorBytes());
  generations_.old.releaseBeyond(std::min(policy_.oldBytes(), limit - std::min(youngBytes, limit)));
}

} // namespace hunch::heap
