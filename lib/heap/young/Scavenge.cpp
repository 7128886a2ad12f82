#include "heap/young/Scavenge.h"

#include "heap/tracing/Tracing.h"
#include "heap/young/Evacuator.h"

namespace hunch::heap {

namespace {

using Clock = std::chrono::steady_clock;

/// The steps of a young collection. Roots and references are worker 0's, and all share the tracing.
class Scavenger final : public Tracer {
public:
  Scavenger(Generations& generations, WorkerGang& gang, const ScavengeOptions& options)
      : generations_(generations), options_(options), survivors_{generations.spareSurvivors, options.survivorBytes},
        old_{generations.old, SIZE_MAX, &generations.objectStarts}, work_(gang) {
    workers_.reserve(work_.workers());
    for (unsigned worker = 0; worker < work_.workers(); ++worker)
      workers_.emplace_back(generations, options, survivors_, old_, work_.queueOf(worker));
  }

  ScavengeResult run(World& world) {
    ScavengeResult result;
    const size_t oldBefore = generations_.old.used();
    findDirtyStripes();

    const Clock::time_point beforeRoots = Clock::now();
    const auto copy = [&](Root root) {
      if (leader().isCondemned(*root)) *root = leader().copyOf(*root);
    };
    forEachStrongRoot(world, copy);
    forEachConditionalRoot(world, copy);
    result.timeInRoots = Clock::now() - beforeRoots;

    finishTracing();
    result.deliveredReferences = leader().references.process(*this);

    const Clock::time_point beforeWeakRoots = Clock::now();
    forEachWeakRoot(world, [&](Root root) {
      if (leader().isCondemned(*root)) *root = isLive(*root) ? forwardee((*root)->header()) : nullptr;
    });
    result.timeInRoots += Clock::now() - beforeWeakRoots;

    for (Evacuator& worker : workers_) worker.addTo(result);
    result.promotedBytes = generations_.old.used() - oldBefore;
    generations_.eden.clear(options_.poison);
    generations_.survivors.clear(options_.poison);
    std::swap(generations_.survivors, generations_.spareSurvivors);
    return result;
  }

  bool isLive(Object* object) const override {
    return !workers_.front().isCondemned(object) || isForwarded(object->header());
  }

  void keepAlive(HeapSlot slot) override { leader().keepAlive(slot); }

  void finishTracing() override {
    work_.run([&](unsigned worker) { workers_[worker].drain(); });
    for (Evacuator& helper : std::span(workers_).subspan(1)) leader().references.absorb(helper.references);
  }

private:
  Evacuator& leader() { return workers_.front(); }

  /// The last stripe is scanned at once, since promoted objects will share its last card and may dirty it.
  void findDirtyStripes() {
    const Space& old = generations_.old;
    const auto stripeOf = [&](const char* address) {
      return old.start() + ((address - old.start()) / Evacuator::kStripeBytes * Evacuator::kStripeBytes);
    };
    char* const last = stripeOf(old.top());
    std::vector<Task>& tasks = work_.queueOf(0).tasks;
    for (char* next = old.start(); const char* dirty = generations_.cards.findDirty(next, last);) {
      tasks.push_back(Task::forStripe(stripeOf(dirty)));
      next = stripeOf(dirty) + Evacuator::kStripeBytes;
    }
    // Taken in ascending order, they promote objects in the order of those that hold them.
    std::ranges::reverse(tasks);
    leader().scanStripe(last);
  }

  Generations& generations_;
  const ScavengeOptions& options_;
  Destination survivors_;
  Destination old_;
  WorkStealing work_;
  std::vector<Evacuator> workers_;
};

} // namespace

ScavengeResult scavenge(Generations& generations, World& world, WorkerGang& gang, const ScavengeOptions& options) {
  return Scavenger(generations, gang, options).run(world);
}

} // namespace hunch::heap
