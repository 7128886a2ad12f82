#pragma once

#include "heap/AllocationBuffer.h"
#include "heap/Object.h"
#include "heap/UsageLog.h"
#include "heap/World.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace hunch {
class EventLog;
class Statistics;
class UnifiedLog;
struct Flags;
} // namespace hunch

namespace hunch::heap {

inline constexpr unsigned kCardShift = 9;
inline constexpr uint8_t kDirtyCard = 1;

/// Where a heap tells what it does.
struct Reports {
  Statistics& statistics;
  EventLog& events;
  UnifiedLog& log;
};

/// A precise, generational, moving heap. docs/heap.md describes it.
///
/// Only a thread that World::stopWorld would wait for may allocate or touch objects. Unless it says otherwise, a call
/// that allocates may collect, and so move every object.
class Heap {
public:
  Heap(const Flags& flags, const Reports& reports, World& world);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  /// Returns a zeroed instance, or null when memory has run out.
  Object* allocateInstance(AllocationBuffer& buffer, const Shape& shape) {
    return initializeInstance(allocate(buffer, shape, shape.instanceSize), shape);
  }

  /// Returns a zeroed array, or null when memory has run out. `length` must not be negative.
  Array* allocateArray(AllocationBuffer& buffer, const Shape& shape, int32_t length) {
    return initializeArray(allocate(buffer, shape, arraySize(shape.elementSize, length)), shape, length);
  }

  /// Allocates a young object from a reserve beyond the heap's limit: never collects and never fails. For small amounts
  /// only, as in deoptimization or for an OutOfMemoryError. `length` counts only for an array.
  Object* allocateWithoutCollecting(AllocationBuffer& buffer, const Shape& shape, int32_t length = 0);

  /// Whether allocateWithoutCollecting has gone beyond the limit, or past a collection that stress asks for.
  bool isOverdue() const;
  /// Whether it has gone so far beyond that whatever can do without it must: the program keeps such objects alive in a
  /// full heap, or nobody collects.
  bool isOverdrawn() const;

  /// Code that may call allocateWithoutCollecting again and again, with no ordinary allocation in between, calls this
  /// whenever a collection is safe again. Returns false if memory has run out, which it leaves to the next ordinary
  /// allocation to report.
  bool collectIfOverdue();

  /// Gives up the rest of a buffer: when a thread ends, and from World::retireAllocationBuffers.
  void retire(AllocationBuffer& buffer);

  /// The write barrier is `cardBase()[slotAddress >> kCardShift] = kDirtyCard`, for slots in the heap only. The base is
  /// constant for the heap's life.
  uint8_t* cardBase() const { return cardBase_; }
  void markCard(HeapSlot slot) { cardBase_[reinterpret_cast<uintptr_t>(slot.address()) >> kCardShift] = kDirtyCard; }
  /// The barrier for the adjacent slots in so many bytes, which were written.
  void markCards(HeapSlot first, size_t bytes);

  /// It has one address for the heap's life.
  const ReferenceFormat& references() const { return references_; }

  void storeReference(HeapSlot slot, Object* value) {
    references_.storeWithoutBarrier(slot, value);
    markCard(slot);
  }
  void storeReference(Object* holder, size_t offset, Object* value) { storeReference(holder->slotAt(offset), value); }
  /// Copies the slots in so many bytes, each in one piece, with the barrier. The two ranges may overlap.
  void copyReferences(HeapSlot to, HeapSlot from, size_t bytes);

  /// Stops the world and collects, as System.gc does.
  void collect(CollectionKind kind = CollectionKind::Full, CollectionCause cause = CollectionCause::Requested);

  /// Arms -XX:CollectEvery, if it was given; call it just before `main`. May stop the world.
  void startStress();

  /// Stops the world to retire every buffer, which makes Statistics::bytesAllocated exact. Call it at exit.
  void settleStatistics();

  /// Visits every object, dead ones included. The world is stopped.
  void forEachObject(const std::function<void(Object*)>& visit) const;

  bool contains(const void* address) const;
  bool isYoung(const Object* object) const;

  /// What Runtime.maxMemory and totalMemory report, and the part of the latter that is in use.
  size_t maxBytes() const;
  size_t capacityBytes() const;
  size_t usedBytes() const;
  HeapUsage usage() const;
  const UsageLog& history() const;
  /// Ends the log of -Xlog:gc* with the usage.
  void logExit();

private:
  class Implementation;

  char* allocate(AllocationBuffer& buffer, const Shape& shape, size_t bytes) {
    if (char* memory = buffer.tryAllocate(bytes)) [[likely]]
      return memory;
    return allocateSlowly(buffer, shape, bytes);
  }
  char* allocateSlowly(AllocationBuffer& buffer, const Shape& shape, size_t bytes);

  static Object* initializeInstance(char* memory, const Shape& shape) {
    auto* object = reinterpret_cast<Object*>(memory);
    if (object) object->setHeader(freshHeader(shape));
    return object;
  }
  static Array* initializeArray(char* memory, const Shape& shape, int32_t length) {
    auto* array = static_cast<Array*>(initializeInstance(memory, shape));
    if (array) array->initializeLength(length);
    return array;
  }

  std::unique_ptr<Implementation> implementation_;
  uint8_t* cardBase_;
  const ReferenceFormat references_;
};

} // namespace hunch::heap
