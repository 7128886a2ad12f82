#include "jdk/intrinsics/Ciphers.h"
#include "jdk/intrinsics/LeafIntrinsic.h"

#include <bit>
#include <immintrin.h>
#include <llvm/Support/Endian.h>

namespace hunch::jdk {

namespace {

using heap::Array;

/// An element of GF(2^128). Its highest bit is the coefficient of x^0, so a shift to the right multiplies by x.
using Element = __uint128_t;

Element join(uint64_t high, uint64_t low) { return (Element{high} << 64) | low; }

/// Products of elements, added up before they are reduced.
class Sum {
public:
  [[gnu::target("pclmul")]] Sum& add(Element left, Element right) {
    const auto a = std::bit_cast<__m128i>(left);
    const auto b = std::bit_cast<__m128i>(right);
    high_ ^= _mm_clmulepi64_si128(a, b, 0x11);
    middle_ ^= _mm_clmulepi64_si128(a, b, 0x01) ^ _mm_clmulepi64_si128(a, b, 0x10);
    low_ ^= _mm_clmulepi64_si128(a, b, 0x00);
    return *this;
  }

  /// The sum has 255 bits. Its terms from x^128 on fold back as x^128 = 1 + x + x^2 + x^7, and so does what that shifts
  /// out.
  Element reduce() const {
    const Element high = std::bit_cast<Element>(high_) ^ (std::bit_cast<Element>(middle_) >> 64);
    const Element low = std::bit_cast<Element>(low_) ^ (std::bit_cast<Element>(middle_) << 64);
    Element excess = low << 1;
    excess ^= (excess << 127) ^ (excess << 126) ^ (excess << 121);
    return ((high << 1) | (low >> 127)) ^ excess ^ (excess >> 1) ^ (excess >> 2) ^ (excess >> 7);
  }

private:
  __m128i high_ = {};
  __m128i middle_ = {};
  __m128i low_ = {};
};

/// The caller has checked the range.
[[gnu::target("pclmul,ssse3")]] void hashBlocks(runtime::Thread&, Array& data, int32_t from, int32_t blocks,
                                                Array& state, Array& keyTable) {
  auto take = [next = data.data<uint8_t>() + from]() mutable {
    using llvm::support::endian::read64be;
    const uint8_t* block = std::exchange(next, next + sizeof(Element));
    return join(read64be(block), read64be(block + sizeof(uint64_t)));
  };
  auto* words = state.data<uint64_t>();
  const Element key = join(keyTable.data<uint64_t>()[0], keyTable.data<uint64_t>()[1]);
  Element hash = join(words[0], words[1]);

  // With powers of the key, only the first block of a group waits for the hash so far.
  constexpr int kGroup = 8;
  if (blocks >= 2 * kGroup) {
    Element powers[kGroup] = {key};
    for (int i = 1; i < kGroup; ++i) powers[i] = Sum().add(powers[i - 1], key).reduce();
    for (; blocks >= kGroup; blocks -= kGroup) {
      Sum sum;
      sum.add(hash ^ take(), powers[kGroup - 1]);
      for (int i = kGroup - 2; i >= 0; --i) sum.add(take(), powers[i]);
      hash = sum.reduce();
    }
  }
  for (; blocks > 0; --blocks) hash = Sum().add(hash ^ take(), key).reduce();
  words[0] = static_cast<uint64_t>(hash >> 64);
  words[1] = static_cast<uint64_t>(hash);
}

} // namespace

void addGhashIntrinsic(codegen::Intrinsics& intrinsics) {
  if (__builtin_cpu_supports("pclmul"))
    addLeaf<hashBlocks, runtime::SlowPath::Effects::Leaf>(intrinsics, "com/sun/crypto/provider/GHASH", "processBlocks",
                                                          "([BII[J[J)V");
}

} // namespace hunch::jdk
