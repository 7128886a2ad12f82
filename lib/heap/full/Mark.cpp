#include "heap/full/Mark.h"

#include "heap/tracing/PrefetchQueue.h"
#include "heap/tracing/Tracing.h"
#include "heap/tracing/WorkStealing.h"

namespace hunch::heap {

namespace {

/// One worker. It pushes every reference that it finds, and looks at the mark only when it pops one. By then both the
/// mark and the object have been prefetched, where testing first would wait for a cache miss at each reference.
class alignas(64) Marker final : public GroupVisitor {
public:
  Marker(Generations& generations, const ReferencePolicy& policy, WorkStealing::Queue& queue)
      : references(policy, generations.references), heap_(generations.memory), format_(generations.references),
        live_(generations.liveMap), queue_(queue) {}

  void visit(Root root) override {
    if (heap_.contains(*root)) push(*root);
  }

  void keep(RootGroup& group) override {
    if (!group.reach()) return;
    // Tracing a group leads back here, and a chain of groups may be long.
    untracedGroups_.push_back(&group);
    if (std::exchange(isTracingGroups_, true)) return;
    while (!untracedGroups_.empty()) {
      RootGroup* next = untracedGroups_.back();
      untracedGroups_.pop_back();
      next->trace(*this);
    }
    isTracingGroups_ = false;
  }

  [[gnu::always_inline]] void push(Object* object) {
    if (object) queue_.tasks.emplace_back(object);
  }

  void drain() {
    std::vector<Task>& tasks = queue_.tasks;
    PrefetchQueue<Task> fetched;
    while (!tasks.empty() || !fetched.isEmpty()) {
      for (; !tasks.empty() && !fetched.isFull(); tasks.pop_back()) {
        __builtin_prefetch(live_.markAddressOf(tasks.back().object()), 1);
        fetched.push(tasks.back(), tasks.back().object());
      }
      const Task task = fetched.pop();
      if (task.slice() != 0 || live_.mark(task.object(), queue_.isShared())) scan(task);
    }
  }

  ReferenceProcessor references;

private:
  [[gnu::always_inline]] void scan(Task task) {
    Object* object = task.object();
    const Shape& shape = *object->shape();
    if (shape.group && !shape.group->isReached()) [[unlikely]]
      keep(*shape.group);
    if (shape.kind == ShapeKind::ReferenceArray) {
      task.forEachSlotOfSlice(queue_.tasks, [&](HeapSlot slot) { push(format_.load(slot)); });
      return queue_.account(std::min<size_t>(object->asArray()->length(), Task::kSliceElements));
    }
    for (const uint32_t offset : shape.referenceOffsets) push(format_.load(object->slotAt(offset)));
    if (shape.groupOffset != 0 || shape.referenceStrength != ReferenceStrength::None) [[unlikely]]
      scanSpecial(object, shape);
    queue_.account(1);
  }

  void scanSpecial(Object* object, const Shape& shape) {
    if (RootGroup* group = shape.groupOffset != 0 ? object->field<RootGroup*>(shape.groupOffset) : nullptr)
      keep(*group);
    Object* referent = hasReferent(object) ? format_.load(referentSlot(object)) : nullptr;
    if (referent && !live_.isMarked(referent) && !references.discover(object)) push(referent);
  }

  const VirtualMemory& heap_;
  const ReferenceFormat format_;
  LiveMap& live_;
  WorkStealing::Queue& queue_;
  std::vector<RootGroup*> untracedGroups_;
  bool isTracingGroups_ = false;
};

/// Roots and references are worker 0's, and all share the tracing.
class Marking final : public Tracer {
public:
  Marking(Generations& generations, WorkerGang& gang, const ReferencePolicy& policy)
      : generations_(generations), work_(gang) {
    workers_.reserve(work_.workers());
    for (unsigned worker = 0; worker < work_.workers(); ++worker)
      workers_.emplace_back(generations, policy, work_.queueOf(worker));
  }

  MarkCompactResult run(World& world) {
    world.visitKeptGroups(leader());
    world.visitStrongRoots(leader());
    finishTracing();
    std::vector<Object*> delivered = leader().references.process(*this);

    const auto clearIfDead = [&](Root root) {
      if (!isLive(*root)) *root = nullptr;
    };
    forEachConditionalRoot(world, clearIfDead);
    forEachWeakRoot(world, clearIfDead);
    return {std::move(delivered), leader().references.keptSoftReferents()};
  }

  bool isLive(Object* object) const override {
    return !generations_.memory.contains(object) || generations_.liveMap.isMarked(object);
  }

  void keepAlive(HeapSlot slot) override { leader().push(generations_.references.load(slot)); }

  void finishTracing() override {
    work_.run([&](unsigned worker) { workers_[worker].drain(); });
    for (Marker& helper : std::span(workers_).subspan(1)) leader().references.absorb(helper.references);
  }

private:
  Marker& leader() { return workers_.front(); }

  Generations& generations_;
  WorkStealing work_;
  std::vector<Marker> workers_;
};

} // namespace

MarkCompactResult mark(Generations& generations, World& world, WorkerGang& gang, const ReferencePolicy& policy) {
  return Marking(generations, gang, policy).run(world);
}

} // namespace hunch::heap
