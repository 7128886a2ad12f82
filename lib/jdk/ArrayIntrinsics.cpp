// The methods of StringLatin1, StringUTF16, StringCoding and ArraysSupport are internal, and their callers have checked
// the ranges. Those of Arrays are public, so they are attempts.

#include "jdk/ArrayIntrinsics.h"

#include "jdk/LeafIntrinsic.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <fmt/format.h>

namespace hunch::jdk {

namespace {

using heap::Array;
using runtime::Intrinsic;
using runtime::Intrinsics;
using runtime::Thread;

constexpr auto kReads = runtime::SlowPath::Effects::Reads;
constexpr auto kWrites = runtime::SlowPath::Effects::Leaf;

/// The offset of the first byte that differs, or `bytes`. memcmp does not say where that is.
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

bool isRange(const Array* array, int32_t from, int64_t to) {
  return array && from >= 0 && from <= to && to <= array->length();
}

/// What a T is passed as.
template <class T>
using Word = std::conditional_t<sizeof(T) == sizeof(int64_t), int64_t, int32_t>;

template <class T>
int32_t fillRange(Thread&, Array* array, int32_t from, int32_t to, Word<T> value) {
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
  addLeaf<fill<T>, kWrites>(intrinsics, "java/util/Arrays", "fill", fmt::format("([{0}{0})V", type), kAttempt);
  addLeaf<fillRange<T>, kWrites>(intrinsics, "java/util/Arrays", "fill", fmt::format("([{0}II{0})V", type), kAttempt);
}

/// A StringBuilder that threads race on may pair an array with the count of another.
std::string_view textOf(Array& bytes, int32_t count) {
  return {bytes.data<char>(), static_cast<size_t>(std::clamp(count, 0, bytes.length()))};
}

int32_t equals(Thread&, Array& left, Array& right) {
  constexpr size_t kMostWordwise = 32;
  if (left.length() != right.length()) return 0;
  const auto bytes = static_cast<size_t>(left.length());
  if (bytes > kMostWordwise) return std::memcmp(left.data<char>(), right.data<char>(), bytes) == 0;
  // An array is padded with zeros to a whole word.
  for (size_t i = 0; i * sizeof(uint64_t) < bytes; ++i)
    if (left.data<uint64_t>()[i] != right.data<uint64_t>()[i]) return 0;
  return 1;
}

/// Four characters at a step, so that each multiplication need not wait for the one before.
int32_t hashText(Thread&, Array& text) {
  const uint8_t* next = text.data<uint8_t>();
  const uint8_t* end = next + text.length();
  uint32_t hash = 0;
#pragma clang loop unroll(disable) vectorize(disable)
  for (; end - next >= 4; next += 4)
    hash = (hash * 31 * 31 * 31 * 31) + (next[0] * 31 * 31 * 31) + (next[1] * 31 * 31) + (next[2] * 31) + next[3];
  for (; next != end; ++next) hash = (hash * 31) + *next;
  return static_cast<int32_t>(hash);
}

int32_t compare(Thread&, Array& left, Array& right, int32_t leftCount, int32_t rightCount) {
  const size_t common = std::min(textOf(left, leftCount).size(), textOf(right, rightCount).size());
  const size_t at = findDifference(left.data<uint8_t>(), right.data<uint8_t>(), common);
  return at == common ? leftCount - rightCount : left.data<uint8_t>()[at] - right.data<uint8_t>()[at];
}

int32_t indexOfText(Thread&, Array& text, int32_t count, Array& wanted, int32_t wantedCount, int32_t from) {
  return static_cast<int32_t>(textOf(text, count).find(textOf(wanted, wantedCount), from));
}

int32_t indexOfChar(Thread&, Array& text, int32_t wanted, int32_t from, int32_t count) {
  return wanted >> 8 != 0 ? -1 : static_cast<int32_t>(textOf(text, count).find(static_cast<char>(wanted), from));
}

int32_t hasNegatives(Thread&, Array& bytes, int32_t from, int32_t count) {
  uint8_t all = 0;
  for (int32_t i = 0; i < count; ++i) all |= bytes.data<uint8_t>()[static_cast<size_t>(from) + i];
  return all >> 7;
}

int32_t inflate(Thread&, Array* bytes, int32_t from, Array* chars, int32_t to, int32_t count) {
  if (!isRange(bytes, from, int64_t{from} + count) || !isRange(chars, to, int64_t{to} + count)) return 0;
  std::copy_n(bytes->data<uint8_t>() + from, count, chars->data<uint16_t>() + to);
  return 1;
}

} // namespace

void addArrayIntrinsics(Intrinsics& intrinsics) {
  addForElement<int8_t>(intrinsics, 'B');
  addForElement<uint16_t>(intrinsics, 'C');
  addForElement<int16_t>(intrinsics, 'S');
  addForElement<int32_t>(intrinsics, 'I');
  addForElement<int64_t>(intrinsics, 'J');
  constexpr std::string_view kLatin1 = "java/lang/StringLatin1";
  addLeaf<equals, kReads>(intrinsics, kLatin1, "equals", "([B[B)Z");
  addLeaf<hashText, kReads>(intrinsics, kLatin1, "hashCode", "([B)I");
  addLeaf<compare, kReads>(intrinsics, kLatin1, "compareTo", "([B[BII)I");
  addLeaf<indexOfText, kReads>(intrinsics, kLatin1, "indexOf", "([BI[BII)I");
  addLeaf<indexOfChar, kReads>(intrinsics, kLatin1, "indexOfChar", "([BIII)I");
  addLeaf<inflate, kWrites>(intrinsics, kLatin1, "inflate", "([BI[CII)V", {Intrinsic::Kind::Attempt});
  intrinsics.add("java/lang/StringUTF16", "getChar", "([BI)C", {Intrinsic::Kind::WideChar});
  intrinsics.add("java/lang/StringUTF16", "putChar", "([BII)V", {Intrinsic::Kind::WideChar});
  addLeaf<hasNegatives, kReads>(intrinsics, "java/lang/StringCoding", "hasNegatives", "([BII)Z");
}

} // namespace hunch::jdk
