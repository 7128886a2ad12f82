#include "heap/MarkCompact.h"

#include "heap/LiveMap.h"
#include "heap/PrefetchQueue.h"

namespace hunch::heap {

namespace {

class Marker final : public Tracer {
public:
  Marker(const Generations& generations, LiveMap& live, ReferenceProcessor& references)
      : space_(generations.old), format_(generations.references), live_(live), references_(references) {}

  bool isLive(Object* object) const override { return !space_.holds(object) || live_.isMarked(object); }

  void keepAlive(HeapSlot slot) override { mark(format_.load(slot)); }

  void mark(Object* object) {
    if (isLive(object)) return;
    live_.markStart(object);
    unscanned_.push_back(object);
  }

  void finishTracing() override {
    while (!unscanned_.empty() || !fetched_.isEmpty()) {
      for (; !unscanned_.empty() && !fetched_.isFull(); unscanned_.pop_back())
        fetched_.push(unscanned_.back(), unscanned_.back());
      Object* object = fetched_.pop();
      live_.markWhole(object);
      forEachStrongSlot(object, [&](HeapSlot slot) { keepAlive(slot); });
      if (!hasReferent(object)) continue;
      if (Object* referent = format_.load(referentSlot(object)); !isLive(referent) && !references_.discover(object))
        mark(referent);
    }
  }

private:
  const Space& space_;
  const ReferenceFormat format_;
  LiveMap& live_;
  ReferenceProcessor& references_;
  std::vector<Object*> unscanned_;
  PrefetchQueue<Object*> fetched_;
};

/// A new address looks like an old one, so a root that is visited twice would slide twice. A first pass therefore sets
/// a bit that takes new addresses out of the heap, and a second clears it. Repeating either changes nothing.
void updateRoots(World& world, const Space& space, const LiveMap& live) {
  const auto flip = [](Object* object) {
    return reinterpret_cast<Object*>(reinterpret_cast<uintptr_t>(object) ^ (uintptr_t{1} << 62));
  };
  const auto forward = [&](Root root) {
    if (space.holds(*root)) *root = flip(live.destinationOf(*root));
  };
  const auto restore = [&](Root root) {
    if (space.holds(flip(*root))) *root = flip(*root);
  };
  forEachStrongRoot(world, forward);
  forEachWeakRoot(world, forward);
  forEachStrongRoot(world, restore);
  forEachWeakRoot(world, restore);
}

void slideObjects(Generations& generations, const LiveMap& live) {
  const ReferenceFormat format = generations.references;
  char* destination = generations.old.bottom();
  for (Object* object = live.nextLive(destination); object;) {
    const size_t bytes = object->size();
    forEachSlot(object,
                [&](HeapSlot slot) { format.storeWithoutBarrier(slot, live.destinationOf(format.load(slot))); });
    if (destination != object->address()) {
      std::memmove(destination, object->address(), bytes);
      generations.objectStarts.record(destination, bytes);
    }
    destination += bytes;
    object = live.nextLive(object->address() + bytes);
  }
}

} // namespace

MarkCompactResult markCompact(Generations& generations, World& world, const ReferencePolicy& policy, bool poison) {
  HUNCH_CHECK(generations.used() == generations.old.used(), "the young generation must be empty");
  LiveMap live(generations.old);
  ReferenceProcessor references(policy, generations.references);
  Marker marker(generations, live, references);

  forEachStrongRoot(world, [&](Root root) { marker.mark(*root); });
  marker.finishTracing();
  std::vector<Object*> delivered = references.process(marker);
  forEachWeakRoot(world, [&](Root root) {
    if (!marker.isLive(*root)) *root = nullptr;
  });

  char* newTop = live.planSliding();
  updateRoots(world, generations.old, live);
  for (Object*& reference : delivered) reference = live.destinationOf(reference);
  slideObjects(generations, live);
  generations.old.truncate(newTop, poison);
  return {std::move(delivered), references.keptSoftReferents()};
}

} // namespace hunch::heap
