#include "jdk/intrinsics/Checksums.h"
#include "jdk/intrinsics/LeafIntrinsic.h"
#include "jdk/intrinsics/x86_64/Polynomials.h"
#include "runtime/faults/AccessFaults.h"

#include <immintrin.h>
#include <llvm/Support/Endian.h>

namespace hunch::jdk {

namespace {

using llvm::support::endian::read64le;

constexpr uint32_t kPolynomial = 0x82F63B78;

/// The sum as it would be after so many zeros.
template <size_t Bytes>
[[gnu::target("sse4.2,pclmul")]] uint64_t advance(uint64_t sum) {
  constexpr uint32_t kFactor = factorToAdvance(kPolynomial, 8 * Bytes);
  const __m128i product =
      _mm_clmulepi64_si128(_mm_cvtsi64_si128(static_cast<int64_t>(sum)), _mm_cvtsi64_si128(kFactor), 0);
  return _mm_crc32_u64(0, _mm_cvtsi128_si64(product));
}

/// Each instruction waits three cycles for the one before, so several stretches are summed side by side.
[[gnu::target("sse4.2,pclmul")]] uint32_t update(uint64_t sum, const uint8_t* next, const uint8_t* end) {
  constexpr ptrdiff_t kStretch = 128;
  constexpr ptrdiff_t kWord = sizeof(uint64_t);
  for (; end - next >= 4 * kStretch; next += 4 * kStretch) {
    uint64_t parts[4] = {};
    for (ptrdiff_t at = 0; at < kStretch; at += kWord)
      for (ptrdiff_t i = 0; i < 4; ++i) parts[i] = _mm_crc32_u64(parts[i], read64le(next + (i * kStretch) + at));
    sum = advance<4 * kStretch>(sum) ^ advance<3 * kStretch>(parts[0]) ^ advance<2 * kStretch>(parts[1]) ^
          advance<kStretch>(parts[2]) ^ parts[3];
  }
  for (; end - next >= kWord; next += kWord) sum = _mm_crc32_u64(sum, read64le(next));
  for (; next != end; ++next) sum = _mm_crc32_u8(sum, *next);
  return sum;
}

int32_t sumArray(runtime::Thread&, uint32_t sum, heap::Array& data, int32_t from, int32_t to) {
  return static_cast<int32_t>(update(sum, data.data<uint8_t>() + from, data.data<uint8_t>() + to));
}

int32_t trySumMemory(runtime::Thread& thread, uint32_t sum, const uint8_t* address, int32_t from, int32_t to) {
  return runtime::tryAccess(thread, [&] { sum = update(sum, address + from, address + to); })
             ? static_cast<int32_t>(sum)
             : 0;
}

} // namespace

void addCrc32cIntrinsic(codegen::Intrinsics& intrinsics) {
  using enum runtime::SlowPath::Effects;
  constexpr std::string_view kClass = "java/util/zip/CRC32C";
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("pclmul")) return;
  addLeaf<sumArray, Reads>(intrinsics, kClass, "updateBytes", "(I[BII)I");
  addLeaf<trySumMemory, Leaf>(intrinsics, kClass, "updateDirectByteBuffer", "(IJII)I",
                              {codegen::Intrinsic::Kind::Attempt});
}

} // namespace hunch::jdk
