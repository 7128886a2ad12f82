#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::jdk {

/// What advances a CRC by so many bits, as a factor of a carry-less multiplication. It is a power of x modulo the
/// polynomial, with the coefficient of x^0 in the highest bit. The product's alignment brings 33 factors by itself.
constexpr uint32_t factorToAdvance(uint32_t polynomial, size_t bits) {
  uint32_t power = 1U << 31;
  for (size_t exponent = bits - 33; exponent != 0; --exponent) power = (power >> 1) ^ ((power & 1) * polynomial);
  return power;
}

} // namespace hunch::jdk
