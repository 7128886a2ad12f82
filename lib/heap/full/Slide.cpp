// The workers take chunks in the order in which those will lie. Updating a chunk's references reads only the live map,
// so it needs no other chunk; that is most of the work. Moving it must wait for the earlier chunks that lie where it is
// going, and is a few calls of memmove on memory that is still in the cache.

#include "heap/full/Slide.h"
#include "heap/tracing/PrefetchQueue.h"

#include <thread>

namespace hunch::heap {

namespace {

constexpr size_t kChunkBytes = LiveMap::kChunkBytes;
/// Less than this is done before a helper would wake.
constexpr size_t kChunksWorthHelp = 4;

class Slider {
public:
  explicit Slider(Generations& generations)
      : generations_(generations), live_(generations.liveMap), format_(generations.references),
        oldStart_(generations.old.start()) {
    addChunksOf(generations.old);
    oldChunks_ = chunks_.size();
    unmovedBytes_ = live_.nextDead(oldStart_, oldStart_ + (oldChunks_ * kChunkBytes)) - oldStart_;
    addChunksOf(generations.survivors);
    addChunksOf(generations.eden);
    isVacated_ = std::vector<std::atomic<bool>>(chunks_.size());
  }

  void run(WorkerGang& gang) {
    const bool wantsHelp = gang.workers() > 1 && chunks_.size() >= kChunksWorthHelp;
    if (wantsHelp) gang.invite([this](unsigned) { work(); });
    work();
    if (wantsHelp) gang.dismiss();
  }

private:
  void addChunksOf(const Space& space) {
    if (space.used() == 0) return;
    for (char* chunk = space.start(); chunk < space.top(); chunk += kChunkBytes) chunks_.push_back(chunk);
  }

  void work() {
    for (size_t index = nextChunk_++; index < chunks_.size(); index = nextChunk_++) {
      updateChunk(chunks_[index]);
      moveChunk(index);
      isVacated_[index].store(true, std::memory_order_release);
    }
  }

  bool staysPut(const void* address) const {
    return static_cast<size_t>(static_cast<const char*>(address) - oldStart_) < unmovedBytes_;
  }

  /// Slots whose part of the live map is being fetched. In a large heap, most would miss the cache.
  using PendingSlots = PrefetchQueue<HeapSlot>;

  [[gnu::always_inline]] void finishOldest(PendingSlots& pending) const {
    const HeapSlot slot = pending.pop();
    format_.storeWithoutBarrier(slot, live_.destinationOf(format_.load(slot)));
  }

  [[gnu::always_inline]] void updateSlot(char* address, PendingSlots& pending) const {
    const HeapSlot slot(address);
    const Object* object = format_.load(slot);
    if (!object || staysPut(object)) return;
    if (pending.isFull()) finishOldest(pending);
    pending.push(slot, live_.markAddressOf(object));
  }

  /// Updates those slots of an object for which `isWanted` holds, or for an array those from `from` to `to`.
  [[gnu::always_inline]] void updateSlots(char* object, const Shape& shape, char* from, const char* to,
                                          PendingSlots& pending, auto isWanted) const {
    if (shape.kind == ShapeKind::ReferenceArray) {
      // The padding at the end of an array is zero, so it passes for a null.
      for (char* slot = std::max(from, object + kArrayElementsOffset); slot < to; slot += shape.elementSize)
        updateSlot(slot, pending);
      return;
    }
    for (const uint32_t offset : shape.referenceOffsets)
      if (isWanted(object + offset)) updateSlot(object + offset, pending);
    if (shape.referenceStrength != ReferenceStrength::None && isWanted(object + shape.referentOffset))
      updateSlot(object + shape.referentOffset, pending);
  }

  void updatePartIn(char* chunk, const LiveMap::Straddler& object, PendingSlots& pending) const {
    const char* end = std::min(object.end, chunk + kChunkBytes);
    updateSlots(object.start, *object.shape, chunk, end, pending,
                [&](const char* slot) { return slot >= chunk && slot < end; });
  }

  void recordStart(char* object, size_t bytes) const {
    if (!staysPut(object)) generations_.objectStarts.record(live_.destinationOf(object), bytes);
  }

  /// Reads nothing of the heap outside the chunk, since its neighbours may have moved.
  void updateChunk(char* chunk) const {
    char* const end = chunk + kChunkBytes;
    const LiveMap::Straddler& entering = live_.straddlerInto(chunk);
    const LiveMap::Straddler& leaving = live_.straddlerInto(end);
    PendingSlots pending;
    if (entering.start) updatePartIn(chunk, entering, pending);
    for (char* address = live_.nextLive(entering.start ? entering.end : chunk, end); address < end;) {
      if (address == leaving.start) {
        updatePartIn(chunk, leaving, pending);
        recordStart(address, leaving.end - address);
        break;
      }
      const auto* object = reinterpret_cast<Object*>(address);
      const size_t bytes = object->size();
      updateSlots(address, *object->shape(), address, address + bytes, pending, [](const char*) { return true; });
      recordStart(address, bytes);
      address = live_.nextLive(address + bytes, end);
    }
    while (!pending.isEmpty()) finishOldest(pending);
  }

  void moveChunk(size_t index) const {
    char* const end = chunks_[index] + kChunkBytes;
    char* run = live_.nextLive(chunks_[index], end);
    if (run == end || staysPut(end - 1)) return;
    char* destination = live_.destinationOf(run);
    // No chunk's objects take more than a chunk, so they land in two at most.
    const size_t firstTarget = (destination - oldStart_) / kChunkBytes;
    for (size_t target = firstTarget; target < std::min({firstTarget + 2, index, oldChunks_}); ++target)
      while (!isVacated_[target].load(std::memory_order_acquire)) std::this_thread::yield();

    while (run < end) {
      char* const runEnd = live_.nextDead(run, end);
      if (destination != run) std::memmove(destination, run, runEnd - run);
      destination += runEnd - run;
      run = live_.nextLive(runEnd, end);
    }
  }

  Generations& generations_;
  const LiveMap& live_;
  const ReferenceFormat format_;
  char* const oldStart_;
  size_t unmovedBytes_ = 0; ///< The old space has no dead word before so many.
  std::vector<char*> chunks_;
  size_t oldChunks_ = 0;
  std::vector<std::atomic<bool>> isVacated_;
  alignas(64) std::atomic<size_t> nextChunk_ = 0;
};

} // namespace

void slide(Generations& generations, WorkerGang& gang) { Slider(generations).run(gang); }

} // namespace hunch::heap
