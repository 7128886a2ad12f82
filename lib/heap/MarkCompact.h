#pragma once

#include "heap/Generations.h"
#include "heap/ReferenceProcessor.h"

#include <vector>

namespace hunch::heap {

struct MarkCompactResult {
  std::vector<Object*> deliveredReferences;
  bool keptSoftReferents = false;
};

/// Collects the old space: marks what the roots reach, then slides it to the bottom in its present order.
///
/// Assumes: the world is stopped, and a scavenge has just promoted everything.
/// Guarantees: the old space holds live objects alone.
MarkCompactResult markCompact(Generations& generations, World& world, const ReferencePolicy& policy, bool poison);

} // namespace hunch::heap
