// The methods are private, and their callers have checked the lengths.

#include "jdk/BigIntegers.h"

#include "jdk/LeafIntrinsic.h"
#include "jdk/natives/Natives.h"

#include <algorithm>

namespace hunch::jdk {

namespace {

using Limb = uint64_t;
using Wide = unsigned __int128;

/// The library's own limit for its Montgomery methods. Its other products are split well below that.
constexpr int32_t kMostInts = 512;
constexpr size_t kMostLimbs = kMostInts / 2;

/// The library's numbers start with their highest int, and these with their lowest limb.
template <size_t Capacity>
struct Limbs {
  explicit Limbs(size_t count) : size(count) { std::fill_n(at, size, 0); }

  Limbs(Array& ints, int32_t count) : size((count + 1) / 2) {
    const uint32_t* lowest = ints.data<uint32_t>() + count - 1;
    for (int32_t i = 0; i < count / 2; ++i, lowest -= 2) at[i] = Limb{lowest[-1]} << 32 | lowest[0];
    if (count % 2 != 0) at[size - 1] = *lowest;
  }

  size_t size;
  Limb at[Capacity];
};

using Factor = Limbs<kMostLimbs>;
using Product = Limbs<2 * kMostLimbs>;

void storeInts(const Limb* limbs, Array& ints, int32_t count) {
  uint32_t* lowest = ints.data<uint32_t>() + count - 1;
  for (int32_t i = 0; i < count / 2; ++i, lowest -= 2) {
    lowest[0] = limbs[i];
    lowest[-1] = limbs[i] >> 32;
  }
  if (count % 2 != 0) *lowest = limbs[count / 2];
}

/// Returns the carry.
Limb addMultiple(Limb* sum, const Limb* term, size_t count, Limb factor) {
  Limb carry = 0;
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < count; ++i) {
    // The carry comes last, so that each step waits for only two additions of the one before.
    const Wide partial = (Wide{term[i]} * factor) + sum[i];
    carry = static_cast<Limb>(partial >> 64) + __builtin_add_overflow(static_cast<Limb>(partial), carry, &sum[i]);
  }
  return carry;
}

Product multiply(const Factor& left, const Factor& right) {
  const Factor& longer = left.size >= right.size ? left : right;
  const Factor& shorter = left.size >= right.size ? right : left;
  Product product(left.size + right.size);
  for (size_t i = 0; i < shorter.size; ++i)
    product.at[i + longer.size] = addMultiple(product.at + i, longer.at, longer.size, shorter.at[i]);
  return product;
}

/// Twice the products of different limbs, and then their squares.
Product square(const Factor& number) {
  Product product(2 * number.size);
  for (size_t i = 0; i < number.size; ++i)
    product.at[i + number.size] =
        addMultiple(product.at + (2 * i) + 1, number.at + i + 1, number.size - i - 1, number.at[i]);
  Wide carry = 0;
  for (size_t i = 0; i < product.size; ++i) {
    const Wide own = Wide{number.at[i / 2]} * number.at[i / 2];
    carry += (Wide{product.at[i]} * 2) + static_cast<Limb>(own >> (64 * (i % 2)));
    product.at[i] = carry;
    carry >>= 64;
  }
  return product;
}

/// Divides by 2 to the length of the modulus, within the modulus. `inverse` is minus that of its lowest limb.
Array* reduce(Product product, const Factor& modulus, Limb inverse, Array& result) {
  const size_t size = modulus.size;
  Limb excess = 0;
  for (size_t i = 0; i < size; ++i) {
    const Wide top =
        Wide{addMultiple(product.at + i, modulus.at, size, product.at[i] * inverse)} + product.at[i + size] + excess;
    product.at[i + size] = top;
    excess = top >> 64;
  }
  const std::span<Limb> quotient(product.at + size, size);
  while (excess != 0 || !std::ranges::lexicographical_compare(quotient | std::views::reverse,
                                                              std::span(modulus.at, size) | std::views::reverse)) {
    Limb borrow = 0;
    for (size_t i = 0; i < size; ++i) quotient[i] = __builtin_subcl(quotient[i], modulus.at[i], borrow, &borrow);
    excess -= borrow;
  }
  storeInts(quotient.data(), result, static_cast<int32_t>(2 * size));
  return &result;
}

Array* tryMultiply(Thread& thread, Array& left, int32_t leftCount, Array& right, int32_t rightCount, Array* result) {
  if (std::min(leftCount, rightCount) < 1 || std::max(leftCount, rightCount) > kMostInts) return nullptr;
  const int32_t count = leftCount + rightCount;
  if (!result || result->length() < count) {
    if (heap::arraySize(sizeof(int32_t), count) > thread.buffer.remaining()) return nullptr;
    result = thread.engine().heap().allocateArray(thread.buffer, classOf(&left), count);
  }
  storeInts(multiply({left, leftCount}, {right, rightCount}).at, *result, count);
  return result;
}

Array* trySquare(Thread&, Array& number, int32_t count, Array& result) {
  if (count > kMostInts) return nullptr;
  storeInts(square({number, count}).at, result, 2 * count);
  return &result;
}

} // namespace

void addBigIntegerIntrinsics(runtime::Intrinsics& intrinsics) {
  constexpr std::string_view kClass = "java/math/BigInteger";
  constexpr auto kWrites = runtime::SlowPath::Effects::Leaf;
  constexpr runtime::Intrinsic kAttempt = {runtime::Intrinsic::Kind::Attempt};
  addLeaf<tryMultiply, kWrites>(intrinsics, kClass, "implMultiplyToLen", "([II[II[I)[I", kAttempt);
  addLeaf<trySquare, kWrites>(intrinsics, kClass, "implSquareToLen", "([II[II)[I", kAttempt);
}

/// A call runs for long enough to hide the cost of entering a native.
void addBigIntegerNatives(Natives& natives) {
  natives.of("java/math/BigInteger")
      .add("implMontgomeryMultiply",
           [](Thread&, Array& left, Array& right, Array& modulus, int32_t count, int64_t inverse,
              Array& result) -> Object* {
             return reduce(multiply({left, count}, {right, count}), {modulus, count}, inverse, result);
           })
      .add("implMontgomerySquare",
           [](Thread&, Array& number, Array& modulus, int32_t count, int64_t inverse, Array& result) -> Object* {
             return reduce(square({number, count}), {modulus, count}, inverse, result);
           });
}

} // namespace hunch::jdk
