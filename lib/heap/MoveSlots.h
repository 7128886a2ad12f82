#pragma once

#include "heap/HeapSlot.h"

namespace hunch::heap {

/// As memmove, for slots of either width, with no barrier. memmove itself may copy byte by byte, and a thread that
/// races with it could then read half a reference.
void moveSlots(HeapSlot to, HeapSlot from, size_t bytes);

} // namespace hunch::heap
