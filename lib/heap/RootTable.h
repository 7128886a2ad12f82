#pragma once

#include "heap/World.h"

#include <deque>
#include <mutex>
#include <vector>

namespace hunch::heap {

/// Slots with stable addresses, for references that outlive a frame. Thread-safe. A table is strong or weak according
/// to whether its owner visits it from World::visitStrongRoots or from World::visitWeakRoots.
class RootTable {
public:
  Object** add(Object* object);
  void remove(Object** slot);
  void visit(RootVisitor& visitor);

  /// The number of slots in use.
  size_t size() const;

private:
  mutable std::mutex mutex_;
  std::deque<Object*> slots_;
  std::vector<Object**> free_;
};

} // namespace hunch::heap
