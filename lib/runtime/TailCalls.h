#pragma once

#include <cstdint>

namespace hunch::runtime {

class Method;

/// Whether the invoke at `bci` replaces the frame of `from`. All tiers must agree on that, or stack traces would show
/// which tier runs. `callee` is what the instruction resolves to, or null to ask about the instruction alone.
bool isTailCall(const Method& from, uint32_t bci, const Method* callee);

} // namespace hunch::runtime
