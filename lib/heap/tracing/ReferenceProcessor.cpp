#include "heap/tracing/ReferenceProcessor.h"
#include <algorithm>
#include <iterator>

namespace hunch::heap {

bool ReferenceProcessor::discover(Object* reference) {
  const Shape& shape = *reference->shape();
  switch (shape.referenceStrength) {
  case ReferenceStrength::None: return false;
  case ReferenceStrength::Soft:
    if (!policy_.clearsSoft(reference)) {
      keptSoftReferents_ = true;
      return false;
    }
    [[fallthrough]];
  case ReferenceStrength::Weak: weak_.push_back(reference); break;
  case ReferenceStrength::Final:
    if (reference->loadReference(shape.deliveredOffset)) return false;
    final_.push_back(reference);
    break;
  case ReferenceStrength::Phantom: phantom_.push_back(reference); break;
  }
  return true;
}

void ReferenceProcessor::absorb(ReferenceProcessor& other) {
  for (const auto list : {&ReferenceProcessor::weak_, &ReferenceProcessor::final_, &ReferenceProcessor::phantom_})
    std::ranges::copy(std::exchange(other.*list, {}), std::back_inserter(this->*list));
  keptSoftReferents_ |= other.keptSoftReferents_;
}

std::vector<Object*> ReferenceProcessor::process(Tracer& tracer) {
  // Weak references let go before finalization brings their referents back, and phantom references after. What comes
  // back may hold more references of every kind.
  while (!weak_.empty() || !final_.empty()) {
    clearIfDead(weak_, tracer);
    resurrectIfDead(tracer);
  }
  clearIfDead(phantom_, tracer);
  return std::move(delivered_);
}

void ReferenceProcessor::clearIfDead(std::vector<Object*>& references, Tracer& tracer) {
  for (Object* reference : std::exchange(references, {})) {
    const HeapSlot slot = referentSlot(reference);
    if (tracer.isLive(format_.load(slot))) {
      tracer.keepAlive(slot);
    } else {
      format_.storeWithoutBarrier(slot, nullptr);
      delivered_.push_back(reference);
    }
  }
}

void ReferenceProcessor::resurrectIfDead(Tracer& tracer) {
  // Every verdict comes first, so that finalizable objects that refer to each other are all finalized.
  const std::vector<Object*> references = std::exchange(final_, {});
  for (Object* reference : references) {
    if (tracer.isLive(format_.load(referentSlot(reference)))) continue;
    // A reference to itself never crosses generations, so it needs no barrier.
    format_.storeWithoutBarrier(reference->slotAt(reference->shape()->deliveredOffset), reference);
    delivered_.push_back(reference);
  }
  for (Object* reference : references) tracer.keepAlive(referentSlot(reference));
  tracer.finishTracing();
}

} // namespace hunch::heap
