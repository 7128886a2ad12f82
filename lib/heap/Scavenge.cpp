#include "heap/Scavenge.h"

#include "heap/PrefetchQueue.h"

namespace hunch::heap {

namespace {

constexpr size_t kLookAhead = 8;

bool isForwarded(uint64_t header) { return (header & kLockMask) == kForwarded; }
Object* forwardee(uint64_t header) { return reinterpret_cast<Object*>(header & ~uint64_t{kLockMask}); }

/// Copies with an explicit stack, not with Cheney's queue: depth-first order keeps parents near their children.
class Scavenger final : public Tracer {
public:
  Scavenger(Generations& generations, const ScavengeOptions& options)
      : generations_(generations), format_(generations.references), options_(options),
        references_(options.references, format_), toSpace_(generations.spareSurvivors) {}

  ScavengeResult run(World& world) {
    // Cards come first, while the old space holds nothing that this collection promoted.
    generations_.cards.cleanDirtyRuns(generations_.old.bottom(), generations_.old.top(),
                                      [&](char* from, char* to) { scanDirtyMemory(from, to); });
    updateQueuedSlots();
    forEachStrongRoot(world, [&](Root root) {
      if (isCondemned(*root)) *root = evacuate(*root);
    });
    finishTracing();

    result_.deliveredReferences = references_.process(*this);
    forEachWeakRoot(world, [&](Root root) {
      if (isCondemned(*root)) *root = isLive(*root) ? forwardee((*root)->header()) : nullptr;
    });

    generations_.eden.clear(options_.poison);
    generations_.survivors.clear(options_.poison);
    std::swap(generations_.survivors, generations_.spareSurvivors);
    return std::move(result_);
  }

  bool isLive(Object* object) const override { return !isCondemned(object) || isForwarded(object->header()); }

  void keepAlive(HeapSlot slot) override { updateSlot(slot); }

  void finishTracing() override {
    while (!unscanned_.empty()) {
      prefetchBelowTop();
      Object* object = unscanned_.back();
      unscanned_.pop_back();
      if (object->shape()->kind == ShapeKind::ReferenceArray) {
        forEachSlot(object, [&](HeapSlot slot) { queueSlot(slot); });
        updateQueuedSlots();
        continue;
      }
      forEachStrongSlot(object, [&](HeapSlot slot) { updateSlot(slot); });
      if (hasReferent(object) && isCondemned(format_.load(referentSlot(object))) && !references_.discover(object))
        updateSlot(referentSlot(object));
    }
  }

private:
  /// A root that is visited twice already refers to the copy.
  bool isCondemned(const Object* object) const { return generations_.isYoung(object) && !toSpace_.holds(object); }

  /// Fetches what the copies that are soon to be scanned refer to. Queueing their slots instead would interleave
  /// subtrees, and the program would pay for that layout.
  void prefetchBelowTop() {
    const size_t depth = unscanned_.size();
    if (firstPrefetched_ > depth || depth > firstPrefetched_ + (4 * kLookAhead)) firstPrefetched_ = depth;
    while (firstPrefetched_ > 0 && firstPrefetched_ + kLookAhead > depth) {
      Object* object = unscanned_[--firstPrefetched_];
      if (object->shape()->kind != ShapeKind::ReferenceArray)
        forEachSlot(object, [&](HeapSlot slot) { __builtin_prefetch(format_.load(slot)); });
    }
  }

  /// For long runs of slots. They are updated in the same order, once their objects have had time to arrive.
  [[gnu::always_inline]] void queueSlot(HeapSlot slot) {
    const Object* object = format_.load(slot);
    if (!generations_.isYoung(object)) return;
    if (slots_.isFull()) updateSlot(slots_.pop());
    slots_.push(slot, object);
  }

  void updateQueuedSlots() {
    while (!slots_.isEmpty()) updateSlot(slots_.pop());
  }

  /// For slots in the heap, each of which is seen once.
  [[gnu::always_inline]] void updateSlot(HeapSlot slot) {
    Object* object = format_.load(slot);
    if (!generations_.isYoung(object)) return;
    Object* copy = evacuate(object);
    format_.storeWithoutBarrier(slot, copy);
    if (!generations_.isYoung(slot.address()) && generations_.isYoung(copy)) generations_.cards.mark(slot);
  }

  [[gnu::always_inline]] Object* evacuate(Object* object) {
    uint64_t header = object->header();
    if (isForwarded(header)) return forwardee(header);

    const Shape& shape = *object->shape();
    const size_t bytes = object->size();
    const uint32_t age = (header & kAgeMask) >> kAgeShift;
    char* memory = nullptr;
    if (age < options_.tenuringAge && toSpace_.used() + bytes <= options_.survivorBytes) {
      memory = toSpace_.allocate(bytes);
      header += 1U << kAgeShift;
      result_.survivorsByAge[age + 1] += bytes;
    } else {
      memory = generations_.allocateOld(bytes);
    }

    auto* copy = reinterpret_cast<Object*>(memory);
    copyObject(memory, object->address(), bytes);
    copy->setHeader(header);
    object->setHeader(reinterpret_cast<uintptr_t>(copy) | kForwarded);
    if (shape.kind == ShapeKind::ReferenceArray || !shape.referenceOffsets.empty() ||
        shape.referenceStrength != ReferenceStrength::None)
      unscanned_.push_back(copy);
    return copy;
  }

  /// Copies all but the header. Most objects are so small that two overlapping moves beat a call.
  [[gnu::always_inline]] static void copyObject(char* to, const char* from, size_t bytes) {
    const auto copyEnds = [&]<size_t Width> {
      std::memcpy(to + kHeaderSize, from + kHeaderSize, Width);
      std::memcpy(to + bytes - Width, from + bytes - Width, Width);
    };
    if (bytes > kHeaderSize + 64)
      std::memcpy(to, from, bytes);
    else if (bytes > kHeaderSize + 32)
      copyEnds.operator()<32>();
    else if (bytes >= kHeaderSize + 16)
      copyEnds.operator()<16>();
    else if (bytes > kHeaderSize)
      copyEnds.operator()<8>();
  }

  /// The referent of an old reference object counts as strong here: only a full collection knows that the reference
  /// itself is still alive.
  void scanDirtyMemory(char* from, char* to) {
    for (char* address = generations_.objectStarts.objectCovering(from); address < to;) {
      auto* object = reinterpret_cast<Object*>(address);
      address += object->size();
      if (object->shape()->kind == ShapeKind::ReferenceArray) {
        // The padding at the end of an array is zero, so it passes for a null.
        const char* end = std::min(to, address);
        for (char* slot = std::max(from, object->address() + kArrayElementsOffset); slot < end;
             slot += format_.slotBytes())
          queueSlot(HeapSlot(slot));
      } else {
        forEachSlot(object, [&](HeapSlot slot) {
          if (slot.address() >= from && slot.address() < to) queueSlot(slot);
        });
      }
    }
  }

  Generations& generations_;
  const ReferenceFormat format_;
  const ScavengeOptions options_;
  ReferenceProcessor references_;
  Space& toSpace_;
  std::vector<Object*> unscanned_;
  size_t firstPrefetched_ = 0; ///< An index into `unscanned_`.
  PrefetchQueue<HeapSlot> slots_;
  ScavengeResult result_;
};

} // namespace

ScavengeResult scavenge(Generations& generations, World& world, const ScavengeOptions& options) {
  return Scavenger(generations, options).run(world);
}

} // namespace hunch::heap
