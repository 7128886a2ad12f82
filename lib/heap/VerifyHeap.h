#pragma once

#include "heap/Generations.h"

#include <string_view>

namespace hunch::heap {

/// Aborts, naming the slot and `moment`, unless:
///  - every space is a sequence of objects with sound headers, with only zeros between them;
///  - every slot of an object is null or the start of an object, and so is every root that points into the heap;
///  - every old slot that refers to a young object is on a dirty card;
///  - the table of object starts agrees with the old space.
///
/// Assumes: the world is stopped and its allocation buffers are retired.
void verifyHeap(const Generations& generations, World& world, std::string_view moment);

} // namespace hunch::heap
