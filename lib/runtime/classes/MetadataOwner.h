#pragma once

#include "heap/World.h"
#include "heap/metadata/MetadataArena.h"
#include "runtime/Value.h"

#include <mutex>
#include <span>
#include <vector>

namespace hunch::runtime {

/// Holds all that belongs to some classes which can only die together: those of one loader, or one hidden class that
/// its loader does not keep alive. That is the classes themselves, their statics and constants, and their methods'
/// versions, profiles and cells. Any thread may call it, in any state.
class MetadataOwner {
public:
  explicit MetadataOwner(heap::MetadataPool& pool) : arena_(pool) {}

  heap::MetadataArena& arena() { return arena_; }

  /// A strong root that lasts as long as the owner does. Like all metadata, it lies below 2 GiB.
  Root addRoot(Object* object);
  void visitRoots(heap::RootVisitor& visitor);

private:
  heap::MetadataArena arena_;
  std::mutex mutex_;
  /// Every collection reads all roots, so they lie side by side.
  std::vector<std::span<Object*>> rootBlocks_;
  size_t usedInLastBlock_ = 0;
};

} // namespace hunch::runtime
