#pragma once

#include "heap/tracing/Tracing.h"

#include <functional>
#include <vector>

namespace hunch::heap {

/// What reference processing needs from a collector.
class Tracer {
public:
  /// Whether tracing has reached the object, or does not cover it.
  virtual bool isLive(Object* object) const = 0;
  /// Treats a slot of the heap as strong.
  virtual void keepAlive(HeapSlot slot) = 0;
  /// Follows everything that keepAlive has reached.
  virtual void finishTracing() = 0;

protected:
  ~Tracer() = default;
};

/// Which referents a collection may let go of.
struct ReferencePolicy {
  std::function<bool(const Object* softReference)> clearsSoft;
};

/// Gives soft, weak, final and phantom references their meaning, for one collection.
class ReferenceProcessor {
public:
  ReferenceProcessor(const ReferencePolicy& policy, ReferenceFormat format) : policy_(policy), format_(format) {}

  /// Offers a live reference object whose referent is in doubt. On false, the caller must trace the referent.
  bool discover(Object* reference);

  /// Takes over what another thread's processor has discovered.
  void absorb(ReferenceProcessor& other);

  /// Call once everything strongly reachable is traced. Returns the references for World::enqueueReferences.
  std::vector<Object*> process(Tracer& tracer);

  /// Whether a collection that clears soft references could free more.
  bool keptSoftReferents() const { return keptSoftReferents_; }

private:
  void clearIfDead(std::vector<Object*>& references, Tracer& tracer);
  void resurrectIfDead(Tracer& tracer);

  const ReferencePolicy& policy_;
  const ReferenceFormat format_;
  bool keptSoftReferents_ = false;
  std::vector<Object*> weak_; ///< Soft ones too.
  std::vector<Object*> final_;
  std::vector<Object*> phantom_;
  std::vector<Object*> delivered_;
};

} // namespace hunch::heap
