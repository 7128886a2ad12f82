#pragma once

#include "heap/Root.h"
#include <cstddef>
#include <span>

namespace hunch::heap {

/// Receives the roots.
class RootVisitor {
public:
  /// Updates `*root` before it returns, so a derived pointer can be recomputed at once. The root may hold null or an
  /// address outside the heap, and may be visited twice. Do not read the object: it may not be in place yet.
  virtual void visit(Root root) = 0;

protected:
  ~RootVisitor() = default;
};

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

  /// Visits every root that does not. The visitor stores null where the object has died.
  virtual void visitWeakRoots(RootVisitor& visitor) = 0;

  /// Takes the reference objects that a collection cleared, and the final references whose referents it kept for
  /// finalization. The heap is consistent again: they may be linked with Heap::storeReference, but nothing may be
  /// allocated.
  virtual void enqueueReferences(std::span<Object* const> references) = 0;

  /// Whether a soft reference has gone unused for too long to keep its referent, in a heap that had `freeBytes` after
  /// the last collection. Read only the reference's own primitive fields.
  virtual bool isSoftReferenceStale(const Object* reference, size_t freeBytes) { return false; }

  /// Ends every collection, once Heap::usage has it. Nothing may be allocated.
  virtual void collectionEnded() {}
};

} // namespace hunch::heap
