#pragma once

#include "heap/Generations.h"
#include "heap/World.h"
#include "heap/tracing/ReferenceProcessor.h"
#include "heap/tracing/WorkerGang.h"

#include <vector>

namespace hunch::heap {

struct MarkCompactResult {
  std::vector<Object*> deliveredReferences;
  bool keptSoftReferents = false;
};

/// Collects the whole heap: marks what the roots reach, then slides it to the bottom of the old space. Old objects keep
/// their order, and the young ones follow them.
///
/// Assumes: the world is stopped and its allocation buffers are retired.
/// Guarantees: the old space holds live objects alone, the young spaces are empty, and every card is clean.
MarkCompactResult markCompact(Generations& generations, World& world, WorkerGang& gang, const ReferencePolicy& policy,
                              bool poison);

} // namespace hunch::heap
