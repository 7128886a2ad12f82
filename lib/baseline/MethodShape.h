#pragma once

#include <cstdint>

namespace hunch::runtime {
class Method;
}

// What can be said of a method with code from a glance at its instructions. Any thread may ask, in any state.
namespace hunch::baseline {

/// Whether the method only gets a field, sets one, returns a constant or does nothing. No compiler would do better
/// with it than tier 1, and no profile of it could help a caller.
bool isTrivial(const runtime::Method& method);

/// Whether a compilation now would find all that the instruction names resolved.
bool isLinked(const runtime::Method& method, uint32_t bci);

} // namespace hunch::baseline
