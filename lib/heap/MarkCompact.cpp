#include "heap/MarkCompact.h"

#include "heap/LiveMap.h"
#include "heap/PrefetchQueue.h"

namespace hunch::heap {

namespace {

class Marker final : public Tracer {
public:
  Marker(const Space& space, LiveMap& live, ReferenceProcessor& references)
      : space_(space), live_(live), references_(references) {}

  bool isLive(Object* object) const override { return !space_.holds(object) || live_.isMarked(object); }

  void keepAlive(Object** slot) override {
    Object* object = *slot;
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
      forEachStrongSlot(object, [&](Object** slot) { keepAlive(slot); });
      if (Object** slot = referentSlot(object); slot && !isLive(*slot) && !references_.discover(object))
        keepAlive(slot);
    }
  }

private:
  const Space& space_;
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
  const auto forward = [&](Object** slot) {
    if (space.holds(*slot)) *slot = flip(live.destinationOf(*slot));
  };
  const auto restore = [&](Object** slot) {
    if (space.holds(flip(*slot))) *slot = flip(*slot);
  };
  forEachStrongRoot(world, forward);
  forEachWeakRoot(world, forward);
  forEachStrongRoot(world, restore);
  forEachWeakRoot(world, restore);
}

void slideObjects(Generations& generations, const LiveMap& live) {
  char* destination = generations.old.bottom();
  for (Object* object = live.nextLive(destination); object;) {
    const size_t bytes = object->size();
    forEachSlot(object, [&](Object** slot) { *slot = live.destinationOf(*slot); });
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
  ReferenceProcessor references(policy);
  Marker marker(generations.old, live, references);

  forEachStrongRoot(world, [&](Object** slot) { marker.keepAlive(slot); });
  marker.finishTracing();
  std::vector<Object*> delivered = references.process(marker);
  forEachWeakRoot(world, [&](Object** slot) {
    if (!marker.isLive(*slot)) *slot = nullptr;
  });

  char* newTop = live.planSliding();
  updateRoots(world, generations.old, live);
  for (Object*& reference : delivered) reference = live.destinationOf(reference);
  slideObjects(generations, live);
  generations.old.truncate(newTop, poison);
  return {std::move(delivered), references.keptSoftReferents()};
}

} // namespace hunch::heap
