#pragma once

#include "runtime/frames/StackTrace.h"

namespace hunch::runtime {

/// An activation with the objects in its locals. They are good until the next safepoint.
struct Locals {
  StackTraceEntry at;
  /// By slot. Null where a local holds a number, is dead, or holds an object that has been replaced by scalars.
  std::vector<Object*> objects;
  /// Of a synchronized method, from when it starts to wait for the lock.
  Object* lockedObject = nullptr;

  /// The objects of the method and of the `synchronized` blocks that it is in, innermost first. A frame does not record
  /// the latter, so they are taken from the locals that `monitorexit` is given, where every compiler keeps them.
  std::vector<Object*> locks() const;
};

/// As walkActivations.
void walkLocals(Stack stack, const std::function<bool(const Locals&)>& visit);

} // namespace hunch::runtime
