#pragma once

#include "heap/Object.h"
#include "heap/Space.h"

namespace hunch::heap {

/// Visits the objects in the order of their addresses. The world is stopped.
void forEachObject(const Space& space, auto&& visit) {
  for (char* address = space.bottom(); address < space.top();) {
    auto* object = reinterpret_cast<Object*>(address);
    const bool isGap = object->header() == 0;
    if (!isGap) visit(object);
    address += isGap ? kObjectAlignment : object->size();
  }
}

} // namespace hunch::heap
