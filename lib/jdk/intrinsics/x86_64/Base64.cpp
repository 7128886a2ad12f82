// The methods are private, and their callers have checked the ranges. A step turns 24 bytes into 32 digits, or back.

#include "jdk/intrinsics/Base64.h"

#include "jdk/intrinsics/x86_64/VectorLeaf.h"

#include <immintrin.h>

#include <array>
#include <cstring>

namespace hunch::jdk {

namespace {

using heap::Array;
using runtime::Thread;
using Bytes = int8_t __attribute__((vector_size(32)));
using Halves = uint16_t __attribute__((vector_size(32)));

constexpr ptrdiff_t kStepBytes = 24;
constexpr ptrdiff_t kStepDigits = 32;

struct Alphabet {
  constexpr explicit Alphabet(std::string_view digits) : digits(digits) {
    values.fill(-1);
    for (size_t i = 0; i < digits.size(); ++i) values[static_cast<uint8_t>(digits[i])] = static_cast<int8_t>(i);
  }

  std::string_view digits;
  std::array<int8_t, 256> values = {}; ///< -1 for what is no digit.
};

/// The basic one, and that for URLs.
constexpr Alphabet kAlphabets[] = {Alphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"),
                                   Alphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_")};

/// Looks each index up in a table of sixteen.
[[gnu::target("avx2")]] Bytes lookUp(__m128i table, Bytes indexes) {
  return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), indexes);
}

/// Reads 28 bytes.
[[gnu::target("avx2")]] Bytes splitIntoSixes(const uint8_t* bytes) {
  // Each half word gets the two bytes that hold two of the digits, and multiplications shift those apart.
  const __m256i both = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(bytes + (kStepBytes / 2)),
                                           reinterpret_cast<const __m128i*>(bytes));
  const __m256i spread = _mm256_shuffle_epi8(
      both, _mm256_broadcastsi128_si256(_mm_setr_epi8(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10)));
  return _mm256_mulhi_epu16(spread & _mm256_set1_epi32(0x0FC0FC00), _mm256_set1_epi32(0x04000040)) |
         _mm256_mullo_epi16(spread & _mm256_set1_epi32(0x003F03F0), _mm256_set1_epi32(0x01000010));
}

[[gnu::target("avx2")]] void encode(Thread&, Array& source, int32_t from, int32_t to, Array& target, int32_t at,
                                    int32_t isForUrls) {
  const std::string_view digits = kAlphabets[isForUrls].digits;
  const uint8_t* next = source.data<uint8_t>() + from;
  const uint8_t* end = source.data<uint8_t>() + to;
  char* out = target.data<char>() + at;
  // What to add to a value: for the small letters, each numeral, the last two digits, and the capitals.
  constexpr char kNumeral = '0' - 52;
  const __m128i offsets =
      _mm_setr_epi8('a' - 26, kNumeral, kNumeral, kNumeral, kNumeral, kNumeral, kNumeral, kNumeral, kNumeral, kNumeral,
                    kNumeral, static_cast<char>(digits[62] - 62), static_cast<char>(digits[63] - 63), 'A', 0, 0);
  for (; end - next >= kStepBytes + 4; next += kStepBytes, out += kStepDigits) {
    const Bytes values = splitIntoSixes(next);
    const Bytes kinds = Bytes(_mm256_subs_epu8(values, _mm256_set1_epi8(51))) | ((values < 26) & 13);
    const Bytes text = _mm256_add_epi8(values, lookUp(offsets, kinds));
    std::memcpy(out, &text, sizeof text);
  }
  for (; next < end; next += 3) {
    const uint32_t bits = (next[0] << 16) | (next[1] << 8) | next[2];
    for (const int shift : {18, 12, 6, 0}) *out++ = digits[(bits >> shift) & 63];
  }
}

/// Takes double steps for as long as they hold only digits, which one instruction looks up in the alphabet. Returns
/// how many digits it has read.
[[gnu::target("avx512bw,avx512vbmi")]] ptrdiff_t decodeWide(const Alphabet& alphabet, const uint8_t* digits,
                                                            ptrdiff_t count, uint8_t* out) {
  // Where each byte of the result is, when a group's three lie in the low end of a word.
  static constexpr auto kOrder = [] {
    std::array<uint8_t, 2 * kStepDigits> order = {};
    for (size_t i = 0; i < 2 * kStepBytes; ++i) order[i] = (i / 3 * 4) + 2 - (i % 3);
    return order;
  }();
  const __m512i order = _mm512_loadu_si512(kOrder.data());
  const __m512i lowValues = _mm512_loadu_si512(alphabet.values.data());
  const __m512i highValues = _mm512_loadu_si512(alphabet.values.data() + sizeof(__m512i));
  ptrdiff_t read = 0;
  for (; count - read >= 2 * kStepDigits; read += 2 * kStepDigits, out += 2 * kStepBytes) {
    const __m512i text = _mm512_loadu_si512(digits + read);
    const __m512i values = _mm512_permutex2var_epi8(lowValues, text, highValues);
    if (_mm512_movepi8_mask(values | text) != 0) break;
    const __m512i groups =
        _mm512_madd_epi16(_mm512_maddubs_epi16(values, _mm512_set1_epi16(0x0140)), _mm512_set1_epi32(0x00011000));
    _mm512_mask_storeu_epi8(out, (uint64_t{1} << (2 * kStepBytes)) - 1, _mm512_permutexvar_epi8(order, groups));
  }
  return read;
}

/// Stops at the first group of four that has anything but digits. Returns how many bytes it has written.
[[gnu::target("avx2")]] int32_t decode(Thread&, Array& source, int32_t from, int32_t to, Array& target, int32_t at,
                                       int32_t isForUrls) {
  const Alphabet& alphabet = kAlphabets[isForUrls];
  const uint8_t* next = source.data<uint8_t>() + from;
  // The target's length follows from the padding, which another thread may have changed since.
  const uint8_t* end = next + std::min<int64_t>(to - from, int64_t{(target.length() - at) / 3} * 4);
  uint8_t* const first = target.data<uint8_t>() + at;
  uint8_t* out = first;
  if (hasFastWidestVectors()) {
    const ptrdiff_t read = decodeWide(alphabet, next, end - next, out);
    next += read;
    out += read / 4 * 3;
  }
  const auto digit62 = static_cast<int8_t>(alphabet.digits[62]);
  const auto digit63 = static_cast<int8_t>(alphabet.digits[63]);
  // By the high half of a letter or a numeral: the first and the last that have it, and what makes it a value.
  const __m128i firsts = _mm_setr_epi8(127, 127, 127, '0', 'A', 'P', 'a', 'p', 0, 0, 0, 0, 0, 0, 0, 0);
  const __m128i lasts = _mm_setr_epi8(0, 0, 0, '9', 'O', 'Z', 'o', 'z', 0, 0, 0, 0, 0, 0, 0, 0);
  const __m128i offsets = _mm_setr_epi8(0, 0, 0, 52 - '0', -'A', -'A', 26 - 'a', 26 - 'a', 0, 0, 0, 0, 0, 0, 0, 0);
  for (Bytes text; end - next >= kStepDigits; next += kStepDigits, out += kStepBytes) {
    std::memcpy(&text, next, sizeof text);
    const Bytes highs = Bytes(Halves(text) >> 4) & 15;
    const Bytes is62 = text == digit62;
    const Bytes is63 = text == digit63;
    const Bytes isOther = (text < lookUp(firsts, highs)) | (text > lookUp(lasts, highs));
    if (_mm256_movemask_epi8(isOther & ~(is62 | is63)) != 0) break;
    const Bytes values = _mm256_blendv_epi8(_mm256_add_epi8(text, lookUp(offsets, highs)), (is62 + 63), isOther);
    const __m256i groups =
        _mm256_madd_epi16(_mm256_maddubs_epi16(values, _mm256_set1_epi16(0x0140)), _mm256_set1_epi32(0x00011000));
    const __m256i packed = _mm256_permutevar8x32_epi32(
        _mm256_shuffle_epi8(
            groups, _mm256_broadcastsi128_si256(_mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0))),
        _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0));
    std::memcpy(out, &packed, kStepBytes);
  }
  for (; end - next >= 4; next += 4) {
    int32_t bits = 0;
    for (int i = 0; i < 4; ++i) bits |= alphabet.values[next[i]] * (1 << (18 - (6 * i)));
    if (bits < 0) break;
    for (const int shift : {16, 8, 0}) *out++ = static_cast<uint8_t>(bits >> shift);
  }
  return static_cast<int32_t>(out - first);
}

} // namespace

void addBase64Intrinsics(codegen::Intrinsics& intrinsics) {
  constexpr auto kWrites = runtime::SlowPath::Effects::Leaf;
  constexpr auto kLeaf = codegen::Intrinsic::Kind::Leaf;
  if (!__builtin_cpu_supports("avx2")) return;
  addLeaf<encode, kWrites>(intrinsics, "java/util/Base64$Encoder", "encodeBlock", "([BII[BIZ)V",
                           {.kind = kLeaf, .ignoresReceiver = true});
  addLeaf<decode, kWrites>(intrinsics, "java/util/Base64$Decoder", "decodeBlock", "([BII[BIZZ)I",
                           {.kind = kLeaf, .ignoresReceiver = true, .ignoresLast = true});
}

} // namespace hunch::jdk
