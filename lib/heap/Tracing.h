#pragma once

#include "heap/Object.h"
#include "heap/World.h"

#include <utility>

namespace hunch::heap {

/// Calls `visit(Object**)` on each reference slot of an object but its referent.
[[gnu::always_inline]] inline void forEachStrongSlot(Object* object, auto&& visit) {
  const Shape& shape = *object->shape();
  if (shape.kind == ShapeKind::ReferenceArray)
    for (Object*& element : object->asArray()->elements<Object*>()) visit(&element);
  else
    for (const uint32_t offset : shape.referenceOffsets) visit(object->referenceSlot(offset));
}

/// The slot of a reference object's referent, or null for any other object.
inline Object** referentSlot(Object* object) {
  const Shape& shape = *object->shape();
  return shape.referenceStrength == ReferenceStrength::None ? nullptr : object->referenceSlot(shape.referentOffset);
}

[[gnu::always_inline]] inline void forEachSlot(Object* object, auto&& visit) {
  forEachStrongSlot(object, visit);
  if (Object** slot = referentSlot(object)) visit(slot);
}

/// Makes a RootVisitor of a function.
template <class Function>
class RootFunction final : public RootVisitor {
public:
  explicit RootFunction(Function function) : function_(std::move(function)) {}
  void visit(Object** slot) override { function_(slot); }

private:
  Function function_;
};

void forEachStrongRoot(World& world, auto visit) {
  RootFunction visitor(visit);
  world.visitStrongRoots(visitor);
}

void forEachWeakRoot(World& world, auto visit) {
  RootFunction visitor(visit);
  world.visitWeakRoots(visitor);
}

} // namespace hunch::heap
