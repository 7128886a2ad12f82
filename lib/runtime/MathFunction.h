#pragma once

#include <cstdint>

namespace hunch::runtime {

// clang-format off
#define HUNCH_MATH_FUNCTIONS(V) \
  V(Sqrt) V(Abs) V(Min) V(Max) V(Floor) V(Ceil) V(Rint) V(Fma) V(LeadingZeros) V(TrailingZeros) V(BitCount) \
  V(ReverseBytes) V(MultiplyHigh) V(AddOverflows) V(SubtractOverflows) V(MultiplyOverflows)
// clang-format on

/// Each has the meaning of its namesake in the Java library, but for the last three, which give 1 or 0.
enum class MathFunction : uint8_t {
#define HUNCH_MATH(name) name,
  HUNCH_MATH_FUNCTIONS(HUNCH_MATH)
#undef HUNCH_MATH
};

} // namespace hunch::runtime
