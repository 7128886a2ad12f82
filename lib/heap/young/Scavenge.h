#pragma once

#include "heap/Generations.h"
#include "heap/tracing/ReferenceProcessor.h"

#include "heap/tracing/WorkerGang.h"
#include <array>
#include <chrono>
#include <vector>

namespace hunch::heap {

struct ScavengeOptions {
  /// An object that has survived this many collections is promoted.
  uint32_t tenuringAge;
  /// What does not fit is promoted early.
  size_t survivorBytes;
  ReferencePolicy references;
  bool poison;
};

using BytesByAge = std::array<size_t, kMaxAge + 1>;

struct ScavengeResult {
  BytesByAge survivorsByAge{};
  size_t promotedBytes = 0;
  /// The part of the pause that a smaller eden would not shorten.
  std::chrono::nanoseconds timeInRoots{};
  std::vector<Object*> deliveredReferences;
};

/// Collects the young generation, by copying what the roots and the dirty cards reach.
///
/// Assumes: the world is stopped and its allocation buffers are retired.
/// Guarantees: eden is empty, and a card of the old space is dirty exactly if it refers to a survivor.
ScavengeResult scavenge(Generations& generations, World& world, WorkerGang& gang, const ScavengeOptions& options);

} // namespace hunch::heap
