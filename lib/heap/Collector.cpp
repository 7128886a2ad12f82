#include "heap/Collector.h"

#include "heap/MarkCompact.h"
#include "heap/Scavenge.h"
#include "heap/VerifyHeap.h"
#include "support/EventLog.h"
#include "support/Statistics.h"

namespace hunch::heap {

namespace {

// Memory counts as exhausted after this many full collections in a row that leave less than 2% of the heap free.
constexpr int kMaxFruitlessCollections = 5;
constexpr size_t kHeapToSlack = 50;

} // namespace

Collector::Collector(const Flags& flags, Generations& generations, SizingPolicy& policy, World& world,
                     Statistics& statistics, EventLog& events)
    : generations_(generations), policy_(policy), world_(world), statistics_(statistics), events_(events),
      verifies_(flags.VerifyHeap), poisons_(flags.VerifyHeap || flags.CollectEvery > 0), usage_(flags.PrintGC) {}

Collector::Clock::duration Collector::runPause(CollectionKind kind, std::string_view cause, auto collection) {
  const Clock::time_point start = Clock::now();
  const size_t usedBefore = generations_.used();
  const size_t capacityBefore = capacityBytes();
  world_.retireAllocationBuffers();
  if (verifies_) verifyHeap(generations_, world_, "before a collection");

  const std::vector<Object*> references = collection();
  if (!references.empty()) world_.enqueueReferences(references);

  if (verifies_) verifyHeap(generations_, world_, "after a collection");
  ++count_;
  lastPauseEnd_ = Clock::now();
  const Clock::duration pause = lastPauseEnd_ - start;
  const bool isFull = kind == CollectionKind::Full;
  statistics_.recordCollection(isFull, pause);
  events_.record("collect", {{"kind", isFull ? "full" : "young"},
                             {"cause", cause},
                             {"pause_us", pause / std::chrono::microseconds(1)},
                             {"used_before", usedBefore},
                             {"used_after", generations_.used()},
                             {"old_used", generations_.old.used()},
                             {"eden_size", policy_.edenBytes()}});
  usage_.add({.number = count_,
              .isFull = isFull,
              .cause = cause,
              .start = start,
              .end = lastPauseEnd_,
              .usedBefore = usedBefore,
              .usedAfter = generations_.used(),
              .capacityBefore = capacityBefore,
              .capacityAfter = capacityBytes()});
  world_.collectionEnded();
  return pause;
}

ReferencePolicy Collector::usualReferencePolicy() const {
  const size_t freeBytes = policy_.maxHeapBytes() - std::min(usage_.last().usedAfter, policy_.maxHeapBytes());
  return {.clearsSoft = [this, freeBytes](const Object* soft) { return world_.isSoftReferenceStale(soft, freeBytes); }};
}

Collector::Clock::duration Collector::collectYoung(std::string_view cause) {
  return runPause(CollectionKind::Young, cause, [&] {
    ScavengeResult result = scavenge(generations_, world_,
                                     {.tenuringAge = policy_.tenuringAge(),
                                      .survivorBytes = policy_.survivorBytes(),
                                      .references = usualReferencePolicy(),
                                      .poison = poisons_});
    policy_.adaptTenuring(result.survivorsByAge);
    return std::move(result.deliveredReferences);
  });
}

void Collector::collectFully(std::string_view cause, const ReferencePolicy& references, Demand demand) {
  runPause(CollectionKind::Full, cause, [&] {
    // Clearing is left to the marker, which sees both generations and so gets the order of strengths right.
    scavenge(generations_, world_,
             {.tenuringAge = 0, .survivorBytes = 0, .references = {.clearsAny = false}, .poison = poisons_});
    MarkCompactResult result = markCompact(generations_, world_, references, poisons_);
    keptSoftReferents_ = result.keptSoftReferents;
    policy_.adaptOld(generations_.old.used() + (demand.isOld && hasRoom(demand.bytes) ? demand.bytes : 0));
    releaseUnusedMemory();
    return std::move(result.deliveredReferences);
  });
}

void Collector::collect(CollectionKind kind, std::string_view cause) {
  if (kind == CollectionKind::Young)
    collectYoung(cause);
  else
    collectFully(cause, usualReferencePolicy(), {});
}

bool Collector::satisfy(Demand demand) {
  const size_t comfortableBytes = demand.bytes + (policy_.maxHeapBytes() / kHeapToSlack);
  if (!demand.isOld) {
    const Clock::duration interval = Clock::now() - lastPauseEnd_;
    const Clock::duration pause = collectYoung("allocation");
    policy_.adaptEden(pause, interval, generations_.used());
    releaseUnusedMemory();
    if (generations_.old.used() <= policy_.oldBytes() && hasRoom(comfortableBytes)) return true;
  }

  collectFully("allocation", usualReferencePolicy(), demand);
  if (!hasRoom(comfortableBytes) && keptSoftReferents_)
    collectFully("last_resort", {.clearsSoft = [](const Object*) { return true; }}, demand);

  fruitlessCollections_ = hasRoom(comfortableBytes) ? 0 : fruitlessCollections_ + 1;
  if (hasRoom(demand.bytes) && fruitlessCollections_ < kMaxFruitlessCollections) return true;
  // The program gets a fresh start, to handle the error with what little is free.
  fruitlessCollections_ = 0;
  return false;
}

void Collector::releaseUnusedMemory() {
  const size_t freeBytes = policy_.maxHeapBytes() - std::min(generations_.old.used(), policy_.maxHeapBytes());
  const size_t edenBytes = std::min(policy_.edenBytes(), freeBytes);
  const size_t survivorBytes = std::min(policy_.survivorBytes(), freeBytes);
  generations_.eden.releaseBeyond(edenBytes);
  generations_.survivors.releaseBeyond(survivorBytes);
  generations_.spareSurvivors.releaseBeyond(survivorBytes);
  generations_.old.releaseBeyond(policy_.oldBytes());
}

} // namespace hunch::heap
