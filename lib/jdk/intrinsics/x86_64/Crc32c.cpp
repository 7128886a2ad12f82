#include "jdk/intrinsics/Checksums.h"
#include "jdk/intrinsics/LeafIntrinsic.h"

#include <cstring>
#include <nmmintrin.h>

namespace hunch::jdk {

namespace {

[[gnu::target("sse4.2")]] int32_t update(runtime::Thread&, uint32_t sum, heap::Array& data, int32_t from, int32_t to) {
  const uint8_t* next = data.data<uint8_t>() + from;
  const uint8_t* end = data.data<uint8_t>() + to;
  for (uint64_t word = 0; static_cast<size_t>(end - next) >= sizeof word; next += sizeof word) {
    std::memcpy(&word, next, sizeof word);
    sum = _mm_crc32_u64(sum, word);
  }
  for (; next != end; ++next) sum = _mm_crc32_u8(sum, *next);
  return static_cast<int32_t>(sum);
}

} // namespace

void addCrc32cIntrinsic(codegen::Intrinsics& intrinsics) {
  if (__builtin_cpu_supports("sse4.2"))
    addLeaf<update, runtime::SlowPath::Effects::Reads>(intrinsics, "java/util/zip/CRC32C", "updateBytes", "(I[BII)I");
}

} // namespace hunch::jdk
