#pragma once

#include <cstdint>
#include <string>

namespace hunch::runtime {

class Method;

/// HotSpot's message for a NullPointerException whose innermost frame is at `bci`, as in
/// `Cannot read field "next" because "this.head" is null`. Empty if the instruction there cannot have thrown it, as
/// when the program constructed the exception itself. Never touches the heap.
std::string describeNullPointer(const Method& method, uint32_t bci);

} // namespace hunch::runtime
