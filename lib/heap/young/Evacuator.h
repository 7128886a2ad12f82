#pragma once

#include "heap/Generations.h"
#include "heap/tracing/PrefetchQueue.h"
#include "heap/tracing/WorkStealing.h"
#include "heap/young/CopyBuffer.h"
#include "heap/young/Scavenge.h"

namespace hunch::heap {

inline bool isForwarded(uint64_t header) { return (header & kLockMask) == kForwarded; }
inline Object* forwardee(uint64_t header) { return reinterpret_cast<Object*>(header & ~uint64_t{kLockMask}); }

/// One worker of a young collection. It copies depth-first, not with Cheney's queue: that keeps parents near their
/// children.
class alignas(64) Evacuator {
public:
  /// The part of the old space that one task searches for dirty cards.
  static constexpr size_t kStripeBytes = size_t{64} * 1024;

  Evacuator(Generations& generations, const ScavengeOptions& options, Destination& survivors, Destination& old,
            WorkStealing::Queue& queue);

  /// Whether it is in eden or in the survivor space that is being emptied.
  bool isCondemned(const Object* object) const {
    return generations_.isYoung(object) && !generations_.spareSurvivors.reserves(object);
  }

  /// Returns the copy of a condemned object. `drain` follows its references.
  Object* copyOf(Object* object);
  /// Treats a slot of the heap as strong.
  void keepAlive(HeapSlot slot);
  /// Copies what the dirty cards of one stripe refer to.
  void scanStripe(char* start);
  void drain();
  /// Ends its work.
  void addTo(ScavengeResult& result);

  ReferenceProcessor references;

private:
  Object* evacuate(Object* object);
  void updateSlot(HeapSlot slot);
  void queueSlot(HeapSlot slot);
  void updateQueuedSlots();
  void prefetchBelowTop();
  void scanDirtyMemory(char* from, char* to);

  Generations& generations_;
  const ReferenceFormat format_;
  const uint32_t tenuringAge_;
  char* const oldTop_; ///< What lies above has been promoted by this collection.
  WorkStealing::Queue& queue_;
  CopyBuffer survivors_;
  CopyBuffer old_;
  size_t firstPrefetched_ = 0; ///< An index into the queue's tasks.
  size_t scannedBytes_ = 0;    ///< Under dirty cards.
  PrefetchQueue<HeapSlot> slots_;
  BytesByAge survivorsByAge_{};
};

} // namespace hunch::heap
