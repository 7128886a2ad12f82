#include "jdk/intrinsics/Checksums.h"
#include "jdk/intrinsics/x86_64/Polynomials.h"

#include <immintrin.h>
#include <libdeflate.h>

namespace hunch::jdk {

namespace {

constexpr size_t kVector = sizeof(__m512i);
constexpr size_t kStep = 4 * kVector;

/// What leaves the sum as it is, if it stands so many bytes later in place of `part`.
template <size_t Bytes>
[[gnu::target("avx512f,vpclmulqdq")]] __m512i advance(__m512i part) {
  constexpr uint32_t kForFirstHalf = factorToAdvance(kCrc32Polynomial, (8 * Bytes) + 64);
  constexpr uint32_t kForSecondHalf = factorToAdvance(kCrc32Polynomial, 8 * Bytes);
  const __m512i factors = _mm512_broadcast_i32x4(_mm_set_epi64x(kForSecondHalf, kForFirstHalf));
  return _mm512_clmulepi64_epi128(part, factors, 0x00) ^ _mm512_clmulepi64_epi128(part, factors, 0x11);
}

/// Folds whole steps into one vector that has the same sum.
[[gnu::target("avx512f,vpclmulqdq")]] uint32_t sumSteps(uint32_t sum, const char* next, size_t steps) {
  __m512i parts[4];
  for (size_t i = 0; i < 4; ++i) parts[i] = _mm512_loadu_si512(next + (i * kVector));
  parts[0] ^= _mm512_zextsi128_si512(_mm_cvtsi32_si128(static_cast<int32_t>(~sum)));
  while (--steps != 0) {
    next += kStep;
    for (size_t i = 0; i < 4; ++i) parts[i] = advance<kStep>(parts[i]) ^ _mm512_loadu_si512(next + (i * kVector));
  }
  const __m512i all =
      advance<3 * kVector>(parts[0]) ^ advance<2 * kVector>(parts[1]) ^ advance<kVector>(parts[2]) ^ parts[3];
  return libdeflate_crc32(UINT32_MAX, &all, sizeof all);
}

} // namespace

// Debian 12's libdeflate has only vectors of 128 bits.
uint32_t updateCrc32(uint32_t sum, const void* data, size_t bytes) {
  const auto* next = static_cast<const char*>(data);
  if (bytes < kStep || !__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("vpclmulqdq"))
    return libdeflate_crc32(sum, next, bytes);
  return libdeflate_crc32(sumSteps(sum, next, bytes / kStep), next + bytes - (bytes % kStep), bytes % kStep);
}

} // namespace hunch::jdk
