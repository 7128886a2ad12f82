// The methods are internal, and their callers have checked the ranges. Those that check for themselves are attempts.

#include "jdk/intrinsics/ArrayIntrinsics.h"
#include "jdk/intrinsics/Intrinsics.h"
#include "jdk/intrinsics/TextSearch.h"
#include "jdk/intrinsics/x86_64/VectorLeaf.h"

#include <algorithm>
#include <cstring>

namespace hunch::jdk {

namespace {

using codegen::Intrinsic;
using heap::Array;
using runtime::Thread;

constexpr auto kReads = runtime::SlowPath::Effects::Reads;
constexpr auto kWrites = runtime::SlowPath::Effects::Leaf;
constexpr Intrinsic kAttempt = {Intrinsic::Kind::Attempt};
constexpr std::string_view kUtf16 = "java/lang/StringUTF16";
constexpr std::string_view kCoding = "java/lang/StringCoding";
constexpr std::string_view kLatin1 = "java/lang/StringLatin1";

/// A StringBuilder that threads race on may pair an array with the count of another.
std::string_view textOf(Array& bytes, int32_t count) {
  return {bytes.data<char>(), static_cast<size_t>(std::clamp(count, 0, bytes.length()))};
}

/// Up to this many bytes, a word at a time beats a call of the C library. An array is padded with zeros to a whole
/// word.
constexpr size_t kMostWordwise = 32;

int32_t equals(Thread&, Array& left, Array& right) {
  if (left.length() != right.length()) return 0;
  const auto bytes = static_cast<size_t>(left.length());
  if (bytes > kMostWordwise) return std::memcmp(left.data<char>(), right.data<char>(), bytes) == 0;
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

[[gnu::noinline]] int32_t compareInFull(Array& left, Array& right, int32_t leftCount, int32_t rightCount) {
  const size_t common = std::min(textOf(left, leftCount).size(), textOf(right, rightCount).size());
  size_t at = 0;
  for (; at < std::min(common, kMostWordwise); at += sizeof(uint64_t))
    if (const uint64_t differing = left.data<uint64_t>()[at / 8] ^ right.data<uint64_t>()[at / 8]) {
      at += std::countr_zero(differing) / 8;
      break;
    }
  if (at == kMostWordwise && at < common)
    at += findDifference(left.data<uint8_t>() + at, right.data<uint8_t>() + at, common - at);
  return at >= common ? leftCount - rightCount : left.data<uint8_t>()[at] - right.data<uint8_t>()[at];
}

/// Most comparisons end within the first word.
int32_t compare(Thread&, Array& left, Array& right, int32_t leftCount, int32_t rightCount) {
  const int32_t common = std::min({leftCount, rightCount, left.length(), right.length()});
  if (common <= 0) return leftCount - rightCount;
  if (const int32_t difference = *left.data<uint8_t>() - *right.data<uint8_t>()) return difference;
  const int32_t at = std::countr_zero(*left.data<uint64_t>() ^ *right.data<uint64_t>()) / 8;
  if (at >= common) return leftCount - rightCount;
  if (at == sizeof(uint64_t)) return compareInFull(left, right, leftCount, rightCount);
  return left.data<uint8_t>()[at] - right.data<uint8_t>()[at];
}

/// Has the highest bit set in each byte of the word that is `wanted`, and no other.
uint64_t markBytes(uint64_t word, uint8_t wanted) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  constexpr uint64_t kLowBits = kOnes * 0x7F;
  word ^= kOnes * wanted;
  return ~(((word & kLowBits) + kLowBits) | word | kLowBits);
}

/// The first place below `end` that has this byte and passes, or -1. For an array that starts with at least so many.
template <class Test>
int32_t findWordwise(Array& text, int32_t end, uint8_t wanted, Test passes) {
  for (int32_t start = 0; start < end; start += sizeof(uint64_t))
    for (uint64_t hits = markBytes(text.data<uint64_t>()[start / 8], wanted); hits != 0; hits &= hits - 1) {
      const int32_t at = start + (std::countr_zero(hits) / 8);
      if (at >= end) return -1;
      if (passes(at)) return at;
    }
  return -1;
}

bool isShort(Array& text, int32_t from, int32_t count) {
  return from == 0 && static_cast<uint32_t>(count) <= std::min<uint32_t>(text.length(), kMostWordwise);
}

[[gnu::noinline]] int32_t indexOfCharInFull(Array& text, int32_t wanted, int32_t from, int32_t count) {
  return static_cast<int32_t>(textOf(text, count).find(static_cast<char>(wanted), from));
}

int32_t indexOfChar(Thread&, Array& text, int32_t wanted, int32_t from, int32_t count) {
  if (wanted >> 8 != 0) return -1;
  if (!isShort(text, from, count)) return indexOfCharInFull(text, wanted, from, count);
  return findWordwise(text, count, wanted, [](int32_t) { return true; });
}

int32_t hasNegatives(Thread&, Array& bytes, int32_t from, int32_t count) {
  uint8_t all = 0;
  for (int32_t i = 0; i < count; ++i) all |= bytes.data<uint8_t>()[static_cast<size_t>(from) + i];
  return all >> 7;
}

/// How many Ts an array of bytes or of chars holds.
template <class T>
int32_t capacityOf(const Array& array) {
  return static_cast<int32_t>(size_t{runtime::classOf(&array).elementSize} * array.length() / sizeof(T));
}

template <class T>
bool holds(const Array* array, int32_t from, int32_t count) {
  return array && from >= 0 && count >= 0 && count <= capacityOf<T>(*array) - from;
}

/// The first index from `from` that passes, or else one that is not below `to`. A loop with an exit is not vectorized,
/// so whole strides are tested first.
template <class Test>
[[gnu::always_inline]] inline int64_t findFirst(int64_t from, int64_t to, Test passes) {
  constexpr int64_t kStride = 64;
  for (; to - from >= kStride; from += kStride) {
    uint16_t hits = 0;
    for (int64_t i = 0; i < kStride; ++i) hits += passes(from + i) ? 1 : 0;
    if (hits != 0) break;
  }
  while (from < to && !passes(from)) ++from;
  return from;
}

int32_t countPositives(Thread&, Array& bytes, int32_t from, int32_t count) {
  const int8_t* first = bytes.data<int8_t>() + from;
  return static_cast<int32_t>(findFirst(0, count, [=](int64_t i) { return first[i] < 0; }));
}

template <class Left>
int32_t compareWithWide(Thread&, Array& left, Array& right, int32_t leftCount, int32_t rightCount) {
  const Left* lefts = left.data<Left>();
  const auto* rights = right.data<uint16_t>();
  const int32_t common = std::min({leftCount, rightCount, capacityOf<Left>(left), capacityOf<uint16_t>(right)});
  const int64_t at = findFirst(0, common, [=](int64_t i) { return lefts[i] != rights[i]; });
  return at < common ? lefts[at] - rights[at] : leftCount - rightCount;
}

/// `wanted` is not empty.
template <class Char, class Wanted>
int32_t indexOfText(Thread&, Array& text, int32_t count, Array& wanted, int32_t wantedCount, int32_t from) {
  const int32_t end = std::min(count, capacityOf<Char>(text)) - wantedCount + 1;
  return static_cast<int32_t>(TextSearch(text.data<Char>(), wanted.data<Wanted>(), wantedCount).findFirst(from, end));
}

/// A short text is not worth the vectors' setting up.
int32_t indexOfLatin1(Thread& thread, Array& text, int32_t count, Array& wanted, int32_t wantedCount, int32_t from) {
  if (!isShort(text, from, count))
    return widest<indexOfText<uint8_t, uint8_t>>()(thread, text, count, wanted, wantedCount, from);
  return findWordwise(text, count - wantedCount + 1, *wanted.data<uint8_t>(), [&](int32_t at) {
    int32_t same = 1;
    while (same < wantedCount && text.data<uint8_t>()[at + same] == wanted.data<uint8_t>()[same]) ++same;
    return same == wantedCount;
  });
}

int32_t lastIndexOfText(Thread&, Array& text, int32_t, Array& wanted, int32_t wantedCount, int32_t from) {
  const int32_t end = std::min(from, text.length() - wantedCount) + 1;
  return static_cast<int32_t>(TextSearch(text.data<uint8_t>(), wanted.data<uint8_t>(), wantedCount).findLast(end));
}

int32_t lastIndexOfChar(Thread&, Array& text, int32_t wanted, int32_t from) {
  if (wanted >> 8 != 0 || from < 0) return -1;
  const void* found = memrchr(text.data<char>(), wanted, std::min(from, text.length() - 1) + 1);
  return found ? static_cast<int32_t>(static_cast<const char*>(found) - text.data<char>()) : -1;
}

int32_t indexOfWideChar(Thread&, Array& text, int32_t wanted, int32_t from, int32_t count) {
  if (!std::in_range<uint16_t>(wanted)) return -1;
  const auto* chars = text.data<uint16_t>();
  const int32_t end = std::min(count, capacityOf<uint16_t>(text));
  const int64_t at = findFirst(from, end, [=](int64_t i) { return chars[i] == static_cast<uint16_t>(wanted); });
  return at < end ? static_cast<int32_t>(at) : -1;
}

int32_t inflate(Thread&, Array* bytes, int32_t from, Array* chars, int32_t to, int32_t count) {
  if (!hasElements(bytes, from, count) || !holds<uint16_t>(chars, to, count)) return 0;
  std::copy_n(bytes->data<uint8_t>() + from, count, chars->data<uint16_t>() + to);
  return 1;
}

/// Makes bytes of the chars that come before the first one above `Most`, and counts them.
template <uint16_t Most>
[[gnu::always_inline]] inline int32_t narrow(Thread&, Array* chars, int32_t from, Array* bytes, int32_t to,
                                             int32_t count) {
  if (!holds<uint16_t>(chars, from, count) || !hasElements(bytes, to, count)) return 0;
  const uint16_t* source = chars->data<uint16_t>() + from;
  const int64_t narrowed = findFirst(0, count, [=](int64_t i) { return source[i] > Most; });
  std::copy_n(source, narrowed, bytes->data<uint8_t>() + to);
  return static_cast<int32_t>(narrowed);
}

/// A function of its own, since a leaf takes its name from its first use.
[[gnu::always_inline]] inline int32_t compressPrefix(Thread& thread, Array* chars, int32_t from, Array* bytes,
                                                     int32_t to, int32_t count) {
  return narrow<UINT8_MAX>(thread, chars, from, bytes, to, count);
}

int32_t compress(Thread& thread, Array* chars, int32_t from, Array* bytes, int32_t to, int32_t count) {
  return compressPrefix(thread, chars, from, bytes, to, count) == count ? count : 0;
}

} // namespace

void addCompressionOfAllOrNothing(codegen::Intrinsics& intrinsics) {
  addVectorLeaf<compress, kWrites>(intrinsics, kUtf16, "compress", "([CI[BII)I");
  addVectorLeaf<compress, kWrites>(intrinsics, kUtf16, "compress", "([BI[BII)I", kAttempt);
}

void addCompressionOfPrefix(codegen::Intrinsics& intrinsics) {
  addVectorLeaf<compressPrefix, kWrites>(intrinsics, kUtf16, "compress", "([CI[BII)I");
  addVectorLeaf<compressPrefix, kWrites>(intrinsics, kUtf16, "compress", "([BI[BII)I", kAttempt);
}

void addWideCharSearch(codegen::Intrinsics& intrinsics, std::string_view name) {
  addVectorLeaf<indexOfWideChar, kReads>(intrinsics, kUtf16, name, "([BIII)I");
}

void addStringIntrinsics(codegen::Intrinsics& intrinsics) {
  addLeaf<equals, kReads>(intrinsics, kLatin1, "equals", "([B[B)Z");
  addLeaf<hashText, kReads>(intrinsics, kLatin1, "hashCode", "([B)I");
  addLeaf<compare, kReads>(intrinsics, kLatin1, "compareTo", "([B[BII)I");
  addLeaf<indexOfLatin1, kReads>(intrinsics, kLatin1, "indexOf", "([BI[BII)I");
  addVectorLeaf<lastIndexOfText, kReads>(intrinsics, kLatin1, "lastIndexOf", "([BI[BII)I");
  addLeaf<lastIndexOfChar, kReads>(intrinsics, kLatin1, "lastIndexOf", "([BII)I");
  addLeaf<indexOfChar, kReads>(intrinsics, kLatin1, "indexOfChar", "([BIII)I");
  intrinsics.add(kUtf16, "getChar", "([BI)C", {Intrinsic::Kind::WideChar});
  intrinsics.add(kUtf16, "putChar", "([BII)V", {Intrinsic::Kind::WideChar});
  addVectorLeaf<hasNegatives, kReads>(intrinsics, kCoding, "hasNegatives", "([BII)Z");

  addVectorLeaf<countPositives, kReads>(intrinsics, kCoding, "countPositives", "([BII)I");
  addLeaf<compareWithWide<uint8_t>, kReads>(intrinsics, kLatin1, "compareToUTF16Values", "([B[BII)I");
  addLeaf<compareWithWide<uint16_t>, kReads>(intrinsics, kUtf16, "compareValues", "([B[BII)I");
  addVectorLeaf<indexOfText<uint16_t, uint8_t>, kReads>(intrinsics, kUtf16, "indexOfLatin1Unsafe", "([BI[BII)I");
  addVectorLeaf<indexOfText<uint16_t, uint16_t>, kReads>(intrinsics, kUtf16, "indexOfUnsafe", "([BI[BII)I");
  addWideCharSearch(intrinsics, "indexOfCharUnsafe");

  addVectorLeaf<inflate, kWrites>(intrinsics, kLatin1, "inflate", "([BI[CII)V", kAttempt);
  addVectorLeaf<inflate, kWrites>(intrinsics, kLatin1, "inflate", "([BI[BII)V", kAttempt);
  addVectorLeaf<narrow<INT8_MAX>, kWrites>(intrinsics, kCoding, "implEncodeAsciiArray", "([CI[BII)I", kAttempt);
  addVectorLeaf<narrow<UINT8_MAX>, kWrites>(intrinsics, kCoding, "implEncodeISOArray", "([BI[BII)I", kAttempt);
  addVectorLeaf<narrow<UINT8_MAX>, kWrites>(intrinsics, "sun/nio/cs/ISO_8859_1$Encoder", "implEncodeISOArray",
                                            "([CI[BII)I", kAttempt);
}

} // namespace hunch::jdk
