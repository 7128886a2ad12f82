// The methods of ArraysSupport are internal, and their callers have checked the ranges. Those of Arrays are public, so
// they are attempts.

#include "jdk/intrinsics/ArrayIntrinsics.h"

#include "jdk/intrinsics/x86_64/VectorLeaf.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <fmt/format.h>

namespace hunch::jdk {

namespace {

using codegen::Intrinsic;
using codegen::Intrinsics;
using heap::Array;
using runtime::Thread;

constexpr auto kReads = runtime::SlowPath::Effects::Reads;
constexpr auto kWrites = runtime::SlowPath::Effects::Leaf;

template <class T>
int32_t mismatch(Thread&, Array& left, int32_t leftFrom, Array& right, int32_t rightFrom, int32_t length) {
  const size_t bytes = sizeof(T) * std::max(length, 0);
  const size_t at = findDifference(left.data<uint8_t>() + (sizeof(T) * leftFrom),
                                   right.data<uint8_t>() + (sizeof(T) * rightFrom), bytes);
  return at == bytes ? -1 : static_cast<int32_t>(at / sizeof(T));
}

template <class T>
int32_t mismatchFromStart(Thread& thread, Array& left, Array& right, int32_t length) {
  return mismatch<T>(thread, left, 0, right, 0, length);
}

/// What a T is passed as.
template <class T>
using Word = std::conditional_t<sizeof(T) == sizeof(int64_t), int64_t, int32_t>;

template <class T>
[[gnu::always_inline]] inline int32_t fillRange(Thread&, Array* array, int32_t from, int32_t to, Word<T> value) {
  if (!isRange(array, from, to)) return 0;
  if (value == 0)
    std::memset(array->data<T>() + from, 0, sizeof(T) * (to - from));
  else
    std::fill(array->data<T>() + from, array->data<T>() + to, static_cast<T>(value));
  return 1;
}

template <class T>
int32_t fill(Thread& thread, Array* array, Word<T> value) {
  return array && fillRange<T>(thread, array, 0, array->length(), value);
}

template <class T>
void addForElement(Intrinsics& intrinsics, char type) {
  constexpr std::string_view kSupport = "jdk/internal/util/ArraysSupport";
  addLeaf<mismatch<T>, kReads>(intrinsics, kSupport, "mismatch", fmt::format("([{0}I[{0}II)I", type));
  addLeaf<mismatchFromStart<T>, kReads>(intrinsics, kSupport, "mismatch", fmt::format("([{0}[{0}I)I", type));
  constexpr Intrinsic kAttempt = {Intrinsic::Kind::Attempt};
  addVectorLeaf<fill<T>, kWrites>(intrinsics, "java/util/Arrays", "fill", fmt::format("([{0}{0})V", type), kAttempt);
  addVectorLeaf<fillRange<T>, kWrites>(intrinsics, "java/util/Arrays", "fill", fmt::format("([{0}II{0})V", type),
                                       kAttempt);
}

} // namespace

size_t findDifference(const uint8_t* left, const uint8_t* right, size_t bytes) {
  constexpr size_t kStride = 256;
  size_t at = 0;
  while (bytes - at >= kStride && std::memcmp(left + at, right + at, kStride) == 0) at += kStride;
  for (uint64_t words[2]; bytes - at >= sizeof words[0]; at += sizeof words[0]) {
    std::memcpy(&words[0], left + at, sizeof words[0]);
    std::memcpy(&words[1], right + at, sizeof words[1]);
    if (words[0] != words[1]) return at + (std::countr_zero(words[0] ^ words[1]) / 8);
  }
  while (at < bytes && left[at] == right[at]) ++at;
  return at;
}

void addArrayIntrinsics(Intrinsics& intrinsics) {
  addForElement<int8_t>(intrinsics, 'B');
  addForElement<uint16_t>(intrinsics, 'C');
  addForElement<int16_t>(intrinsics, 'S');
  addForElement<int32_t>(intrinsics, 'I');
  addForElement<int64_t>(intrinsics, 'J');
}

} // namespace hunch::jdk
