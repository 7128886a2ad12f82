#pragma once

#include "backend/ObjectStore.h"
#include "codegen/Transcript.h"

namespace hunch::tiering {

/// The part that a cache plays in one compilation: a Recording or a Replay. It must end before the compilation does.
class CacheUse : public codegen::Transcript, public backend::ObjectStore {
public:
  /// Whether the object came from -XX:AOTCache.
  virtual bool hasHit() const = 0;
  /// Call it once, when the compilation is over.
  virtual void finish(bool isInstalled) = 0;
};

} // namespace hunch::tiering
