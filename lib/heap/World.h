#pragma once

#include "heap/Root.h"
#include "heap/RootGroup.h"
#include <cstddef>
#include <span>

namespace hunch::heap {

struct Shape;

/// What the collector needs from the runtime. All calls come from the thread that is collecting, and those that
/// visit or change anything only while the world is stopped.
class World {
public:
  virtual ~World() = default;

  /// Returns once every other thread is stopped. Several threads may ask at once: they take turns, and one that waits
  /// for its turn counts as stopped. The caller holds none of the heap's locks.
  virtual void stopWorld() = 0;
  virtual void resumeWorld() = 0;

  /// Waits until no native code holds the address of an object, and keeps it so until `allowPinning`. The world still
  /// runs meanwhile. Returns false at once, having done nothing, if the caller itself holds such an address.
  virtual bool forbidPinning() { return true; }
  virtual void allowPinning() {}

  /// Calls Heap::retire on every thread's allocation buffer.
  virtual void retireAllocationBuffers() = 0;

  /// Visits every root that keeps its object alive. One collection may call this several times.
  virtual void visitStrongRoots(RootVisitor& visitor) = 0;

  /// Visits the roots that are strong in a young collection and weak in a full one: those of every RootGroup, and any
  /// others whose death would be too dear to notice often.
  virtual void visitConditionalRoots(RootVisitor& visitor) {}
  /// Starts a full collection. Has every group forget that it was reached, and visits the groups and the conditional
  /// roots that must live whatever the heap holds.
  virtual void visitKeptGroups(GroupVisitor& visitor) {}
  /// Ends a full collection: frees the groups that it has not reached. The heap is consistent again, but nothing may be
  /// allocated.
  virtual void freeUnreachedGroups() {}
  /// What the groups that could be freed take outside the heap.
  virtual size_t groupBytes() const { return 0; }
  /// What the log calls Metaspace.
  virtual size_t metadataBytes() const { return 0; }

  /// Visits every root that keeps nothing alive. The visitor stores null where the object has died.
  virtual void visitWeakRoots(RootVisitor& visitor) = 0;

  /// Takes the reference objects that a collection cleared, and the final references whose referents it kept for
  /// finalization. The heap is consistent again: they may be linked with Heap::storeReference, but nothing may be
  /// allocated.
  virtual void enqueueReferences(std::span<Object* const> references) = 0;

  /// Whether a soft reference has gone unused for too long to keep its referent, in a heap that had `freeBytes` after
  /// the last collection. Read only the reference's own primitive fields. Any of the collector's threads may ask.
  virtual bool isSoftReferenceStale(const Object* reference, size_t freeBytes) { return false; }

  /// With samples in the event log: the calling thread has just got memory for an object of this shape from the slow
  /// path. The world is running.
  virtual void noteAllocation(const Shape& shape) {}

  /// Ends every collection, once Heap::history has it. Nothing may be allocated.
  virtual void collectionEnded() {}
};

} // namespace hunch::heap
