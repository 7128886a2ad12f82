#pragma once

#include "support/Error.h"

namespace hunch {
struct Flags;
}

namespace hunch::heap {

/// Fails if the system will not grant the addresses for a heap of the size that the flags ask for, and `otherBytes`
/// besides. Constructing such a Heap would abort.
Expected<void> checkReservation(const Flags& flags, size_t otherBytes);

} // namespace hunch::heap
