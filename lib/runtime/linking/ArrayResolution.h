#pragma once

#include "runtime/classes/Class.h"

namespace hunch::runtime {

/// The class of the array that the `newarray`, `anewarray` or `multianewarray` at `bci` creates. These are twins as in
/// Resolution.h.
Class* resolveArrayClass(Thread& thread, Method& from, uint32_t bci);
Class* peekArrayClass(const Method& from, uint32_t bci);

} // namespace hunch::runtime
