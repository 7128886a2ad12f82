#pragma once

#include "heap/World.h"

#include <deque>
#include <mutex>
#include <vector>

namespace hunch::heap {

/// Roots with stable addresses, for references that outlive a frame. Thread-safe. A table is strong or weak according
/// to whether its owner visits it from World::visitStrongRoots or from World::visitWeakRoots.
class RootTable {
public:
  Root add(Object* object);
  void remove(Root root);
  void visit(RootVisitor& visitor);

  /// The number of roots in use.
  size_t size() const;

private:
  mutable std::mutex mutex_;
  std::deque<Object*> slots_;
  std::vector<Root> free_;
};

} // namespace hunch::heap
