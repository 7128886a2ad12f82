#include "heap/young/Evacuator.h"

#include "heap/tracing/Tracing.h"

namespace hunch::heap {

namespace {

constexpr size_t kLookAhead = 8;
/// A guess at the size of an object, to weigh a stripe's work.
constexpr size_t kUsualObjectBytes = 32;

/// Copies all but the header. Most objects are so small that two overlapping moves beat a call.
[[gnu::always_inline]] inline void copyBody(char* to, const char* from, size_t bytes) {
  const auto copyEnds = [&]<size_t Width> {
    std::memcpy(to + kHeaderSize, from + kHeaderSize, Width);
    std::memcpy(to + bytes - Width, from + bytes - Width, Width);
  };
  if (bytes > kHeaderSize + 64)
    std::memcpy(to + kHeaderSize, from + kHeaderSize, bytes - kHeaderSize);
  else if (bytes > kHeaderSize + 32)
    copyEnds.operator()<32>();
  else if (bytes >= kHeaderSize + 16)
    copyEnds.operator()<16>();
  else if (bytes > kHeaderSize)
    copyEnds.operator()<8>();
}

} // namespace

Evacuator::Evacuator(Generations& generations, const ScavengeOptions& options, Destination& survivors, Destination& old,
                     WorkStealing::Queue& queue)
    : references(options.references, generations.references), generations_(generations),
      format_(generations.references), tenuringAge_(options.tenuringAge), oldTop_(generations.old.top()), queue_(queue),
      survivors_(survivors), old_(old) {}

// The forwarding address is published before the copy is made. A worker that loses the race needs only the address.
[[gnu::always_inline]] inline Object* Evacuator::evacuate(Object* object) {
  uint64_t header = object->sharedHeader().load(std::memory_order_relaxed);
  if (isForwarded(header)) return forwardee(header);

  const Shape& shape = shapeIn(header);
  const size_t bytes = object->sizeAs(shape);
  const uint32_t age = (header & kAgeMask) >> kAgeShift;
  char* memory = age < tenuringAge_ ? survivors_.allocate(bytes) : nullptr;
  const bool isPromoted = memory == nullptr;
  if (isPromoted) memory = old_.allocate(bytes);

  const uint64_t forwarding = reinterpret_cast<uintptr_t>(memory) | kForwarded;
  if (!queue_.isShared()) {
    object->setHeader(forwarding);
  } else if (!object->sharedHeader().compare_exchange_strong(header, forwarding, std::memory_order_relaxed)) {
    (isPromoted ? old_ : survivors_).undo(memory, bytes);
    return forwardee(header);
  }

  if (isPromoted) {
    generations_.objectStarts.record(memory, bytes);
  } else {
    header += 1U << kAgeShift;
    survivorsByAge_[age + 1] += bytes;
  }
  auto* copy = reinterpret_cast<Object*>(memory);
  copy->setHeader(header);
  copyBody(memory, object->address(), bytes);
  if (shape.kind == ShapeKind::ReferenceArray || !shape.referenceOffsets.empty() ||
      shape.referenceStrength != ReferenceStrength::None)
    queue_.tasks.emplace_back(copy);
  return copy;
}

/// For slots in the heap, each of which is seen once.
[[gnu::always_inline]] inline void Evacuator::updateSlot(HeapSlot slot) {
  Object* object = format_.load(slot);
  if (!generations_.isYoung(object)) return;
  Object* copy = evacuate(object);
  format_.storeWithoutBarrier(slot, copy);
  if (!generations_.isYoung(slot.address()) && generations_.isYoung(copy)) generations_.cards.mark(slot);
}

/// For long runs of slots. They are updated in the same order, once their objects have had time to arrive.
[[gnu::always_inline]] inline void Evacuator::queueSlot(HeapSlot slot) {
  const Object* object = format_.load(slot);
  if (!generations_.isYoung(object)) return;
  if (slots_.isFull()) updateSlot(slots_.pop());
  slots_.push(slot, object);
}

void Evacuator::updateQueuedSlots() {
  while (!slots_.isEmpty()) updateSlot(slots_.pop());
}

/// Fetches what the copies that are soon to be scanned refer to. Queueing their slots instead would interleave
/// subtrees, and the program would pay for that layout.
[[gnu::always_inline]] inline void Evacuator::prefetchBelowTop() {
  const size_t depth = queue_.tasks.size();
  if (firstPrefetched_ > depth || depth > firstPrefetched_ + (4 * kLookAhead)) firstPrefetched_ = depth;
  while (firstPrefetched_ > 0 && firstPrefetched_ + kLookAhead > depth) {
    const Task task = queue_.tasks[--firstPrefetched_];
    if (!task.isStripe() && !task.object()->isArray())
      forEachSlot(task.object(), [&](HeapSlot slot) { __builtin_prefetch(format_.load(slot)); });
  }
}

Object* Evacuator::copyOf(Object* object) { return evacuate(object); }
void Evacuator::keepAlive(HeapSlot slot) { updateSlot(slot); }

void Evacuator::drain() {
  std::vector<Task>& tasks = queue_.tasks;
  while (!tasks.empty()) {
    prefetchBelowTop();
    const Task task = tasks.back();
    tasks.pop_back();
    if (task.isStripe()) [[unlikely]] {
      const size_t before = scannedBytes_;
      scanStripe(task.stripe());
      queue_.account((scannedBytes_ - before) / kUsualObjectBytes);
    } else if (Object* object = task.object(); object->isArray()) {
      task.forEachSlotOfSlice(tasks, [&](HeapSlot slot) { queueSlot(slot); });
      updateQueuedSlots();
      queue_.account(std::min<size_t>(object->asArray()->length(), Task::kSliceElements));
    } else {
      for (const uint32_t offset : object->shape()->referenceOffsets) updateSlot(object->slotAt(offset));
      if (hasReferent(object) && isCondemned(format_.load(referentSlot(object))) && !references.discover(object))
        keepAlive(referentSlot(object));
      queue_.account(1);
    }
  }
}

void Evacuator::scanStripe(char* start) {
  generations_.cards.cleanDirtyRuns(start, std::min(start + kStripeBytes, oldTop_),
                                    [&](char* from, char* to) { scanDirtyMemory(from, to); });
  updateQueuedSlots();
}

/// The referent of an old reference object counts as strong here: only a full collection knows that the reference
/// itself is still alive.
void Evacuator::scanDirtyMemory(char* from, char* to) {
  scannedBytes_ += to - from;
  for (char* address = generations_.objectStarts.objectCovering(from); address < to;) {
    auto* object = reinterpret_cast<Object*>(address);
    if (object->header() == 0) [[unlikely]] {
      address += kObjectAlignment;
      continue;
    }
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

void Evacuator::addTo(ScavengeResult& result) {
  survivors_.retire();
  old_.retire();
  std::ranges::transform(survivorsByAge_, result.survivorsByAge, result.survivorsByAge.begin(), std::plus());
}

} // namespace hunch::heap
