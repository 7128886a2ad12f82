// The methods are private, and their callers have checked the lengths.

#include "jdk/intrinsics/BigIntegers.h"

#include "jdk/intrinsics/LeafIntrinsic.h"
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

/// The sum of the products that fall on one limb of a result, with the carry from below. It stays in registers.
class Column {
public:
  Limb lowest() const { return static_cast<Limb>(low_); }

  void add(Wide term) { high_ += __builtin_add_overflow(low_, term, &low_); }

  /// Pairs the limbs from `rising` up with those from `falling` down.
  [[gnu::always_inline]] void addProducts(const Limb* rising, const Limb* falling, size_t count) {
#pragma clang loop unroll_count(2)
    for (size_t i = 0; i < count; ++i) add(Wide{rising[i]} * *(falling - i));
  }

  /// The same for a run of limbs and its reverse, where each product but the middle one comes twice.
  [[gnu::always_inline]] void addMirroredProducts(const Limb* limbs, size_t count) {
    Column half;
    half.addProducts(limbs, limbs + count - 1, count / 2);
    add(half.low_);
    add(half.low_);
    high_ += 2 * half.high_;
    if (count % 2 != 0) add(Wide{limbs[count / 2]} * limbs[count / 2]);
  }

  /// Gives the finished limb, and keeps the carry.
  Limb advance() {
    const Limb finished = lowest();
    low_ = (low_ >> 64) | (Wide{std::exchange(high_, 0)} << 64);
    return finished;
  }

private:
  Wide low_ = 0;
  Limb high_ = 0;
};

Product square(const Factor& number) {
  Product product(2 * number.size);
  Column column;
  for (size_t place = 0; place < product.size; ++place) {
    const size_t first = place < number.size ? 0 : place + 1 - number.size;
    column.addMirroredProducts(number.at + first, place + 1 - (2 * first));
    product.at[place] = column.advance();
  }
  return product;
}

/// Divides a product by 2 to the length of the modulus, within the modulus. `inverse` is minus that of its lowest limb.
/// `addTerms(column, first, count)` adds the column of the product that these limbs of its factors make.
template <class AddTerms>
Array* reduce(AddTerms addTerms, const Factor& modulus, Limb inverse, Array& result) {
  const size_t size = modulus.size;
  // First the multiple of the modulus that clears the lower half, and then, as its limbs fall out of use, the quotient.
  Limb limbs[kMostLimbs];
  Column column;
  for (size_t place = 0; place < size; ++place) {
    addTerms(column, 0, place + 1);
    column.addProducts(limbs, modulus.at + place, place);
    limbs[place] = column.lowest() * inverse;
    column.add(Wide{limbs[place]} * modulus.at[0]);
    column.advance();
  }
  for (size_t first = 1; first <= size; ++first) {
    addTerms(column, first, size - first);
    column.addProducts(limbs + first, modulus.at + size - 1, size - first);
    limbs[first - 1] = column.advance();
  }

  Limb excess = column.lowest();
  while (excess != 0 || !std::ranges::lexicographical_compare(std::span(limbs, size) | std::views::reverse,
                                                              std::span(modulus.at, size) | std::views::reverse)) {
    Limb borrow = 0;
    for (size_t i = 0; i < size; ++i) limbs[i] = __builtin_subcl(limbs[i], modulus.at[i], borrow, &borrow);
    excess -= borrow;
  }
  storeInts(limbs, result, static_cast<int32_t>(2 * size));
  return &result;
}

Object* montgomeryMultiply(Thread&, Array& leftInts, Array& rightInts, Array& modulus, int32_t count, int64_t inverse,
                           Array& result) {
  const Factor left(leftInts, count);
  const Factor right(rightInts, count);
  const auto addTerms = [&](Column& column, size_t first, size_t terms) {
    column.addProducts(left.at + first, right.at + first + terms - 1, terms);
  };
  return reduce(addTerms, {modulus, count}, inverse, result);
}

Object* montgomerySquare(Thread&, Array& ints, Array& modulus, int32_t count, int64_t inverse, Array& result) {
  const Factor number(ints, count);
  const auto addTerms = [&](Column& column, size_t first, size_t terms) {
    column.addMirroredProducts(number.at + first, terms);
  };
  return reduce(addTerms, {modulus, count}, inverse, result);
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

void addBigIntegerIntrinsics(codegen::Intrinsics& intrinsics) {
  constexpr std::string_view kClass = "java/math/BigInteger";
  constexpr auto kWrites = runtime::SlowPath::Effects::Leaf;
  constexpr codegen::Intrinsic kAttempt = {codegen::Intrinsic::Kind::Attempt};
  addLeaf<tryMultiply, kWrites>(intrinsics, kClass, "implMultiplyToLen", "([II[II[I)[I", kAttempt);
  addLeaf<trySquare, kWrites>(intrinsics, kClass, "implSquareToLen", "([II[II)[I", kAttempt);
}

/// A call runs for long enough to hide the cost of entering a native.
void addBigIntegerNatives(Natives& natives) {
  natives.of("java/math/BigInteger")
      .add<montgomeryMultiply>("implMontgomeryMultiply")
      .add<montgomerySquare>("implMontgomerySquare");
}

} // namespace hunch::jdk
