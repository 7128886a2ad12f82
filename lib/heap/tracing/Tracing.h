#pragma once

#include "heap/Object.h"
#include "heap/World.h"

#include <utility>

namespace hunch::heap {

/// Calls `visit(HeapSlot)` on each reference slot of an object but its referent.
[[gnu::always_inline]] inline void forEachStrongSlot(Object* object, auto&& visit) {
  const Shape& shape = *object->shape();
  if (shape.kind == ShapeKind::ReferenceArray) {
    const size_t step = shape.elementSize;
    char* slot = object->address() + kArrayElementsOffset;
    for (const char* end = slot + (step * object->asArray()->length()); slot != end; slot += step)
      visit(HeapSlot(slot));
  } else {
    for (const uint32_t offset : shape.referenceOffsets) visit(object->slotAt(offset));
  }
}

inline bool hasReferent(const Object* object) { return object->shape()->referenceStrength != ReferenceStrength::None; }
inline HeapSlot referentSlot(const Object* reference) { return reference->slotAt(reference->shape()->referentOffset); }

[[gnu::always_inline]] inline void forEachSlot(Object* object, auto&& visit) {
  forEachStrongSlot(object, visit);
  if (hasReferent(object)) visit(referentSlot(object));
}

/// Makes a RootVisitor of a function.
template <class Function>
class RootFunction final : public RootVisitor {
public:
  explicit RootFunction(Function function) : function_(std::move(function)) {}
  void visit(Root root) override { function_(root); }

private:
  Function function_;
};

void forEachStrongRoot(World& world, auto visit) {
  RootFunction visitor(visit);
  world.visitStrongRoots(visitor);
}

void forEachConditionalRoot(World& world, auto visit) {
  RootFunction visitor(visit);
  world.visitConditionalRoots(visitor);
}

void forEachWeakRoot(World& world, auto visit) {
  RootFunction visitor(visit);
  world.visitWeakRoots(visitor);
}

void forEachRoot(World& world, auto visit) {
  forEachStrongRoot(world, visit);
  forEachConditionalRoot(world, visit);
  forEachWeakRoot(world, visit);
}

} // namespace hunch::heap
