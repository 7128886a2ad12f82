#include "heap/full/MarkCompact.h"

#include "heap/full/Mark.h"
#include "heap/full/Slide.h"
#include "heap/tracing/Tracing.h"

namespace hunch::heap {

namespace {

/// A new address looks like an old one, so a root that is visited twice would slide twice. A first pass therefore sets
/// a bit that takes new addresses out of the heap, and a second clears it. Repeating either changes nothing.
void updateRoots(World& world, const Generations& generations) {
  const auto flip = [](Object* object) {
    return reinterpret_cast<Object*>(reinterpret_cast<uintptr_t>(object) ^ (uintptr_t{1} << 62));
  };
  forEachRoot(world, [&](Root root) {
    if (generations.memory.contains(*root)) *root = flip(generations.liveMap.destinationOf(*root));
  });
  forEachRoot(world, [&](Root root) {
    if (generations.memory.contains(flip(*root))) *root = flip(*root);
  });
}

} // namespace

MarkCompactResult markCompact(Generations& generations, World& world, WorkerGang& gang, const ReferencePolicy& policy,
                              bool poison) {
  LiveMap& live = generations.liveMap;
  Space& old = generations.old;
  if (generations.used() > LiveMap::kScale * kHugePageBytes) live.preferHugePages();
  MarkCompactResult result = mark(generations, world, gang, policy);

  char* newTop = old.bottom();
  for (const Space* space : {&old, &generations.survivors, &generations.eden})
    newTop = live.planSliding(*space, newTop);
  updateRoots(world, generations);
  for (Object*& reference : result.deliveredReferences) reference = live.destinationOf(reference);
  slide(generations, gang);
  live.clear();

  generations.cards.cleanDirtyRuns(old.bottom(), old.top(), [](char*, char*) {});
  if (newTop > old.top()) old.allocate(newTop - old.top());
  old.truncate(newTop, poison);
  generations.survivors.clear(poison);
  generations.eden.clear(poison);
  return result;
}

} // namespace hunch::heap
