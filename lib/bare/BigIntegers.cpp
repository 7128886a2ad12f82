// A BigInteger keeps its digits in a long[], in GMP's own form, so GMP reads them where they lie.

#include "bare/BigIntegers.h"

#include "bare/BarePlatform.h"
#include "bytecode/ModifiedUtf8.h"
#include "codegen/LeafIntrinsic.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"

#include <gmpxx.h>

#include "runtime/Engine.h"
#include <algorithm>

namespace hunch::bare {

using namespace runtime;

namespace {

constexpr std::string_view kClass = "java/math/BigInteger";

/// A number in the heap, as GMP takes it. It is good until the next collection.
class Number {
public:
  Number(const Array* limbs, int32_t size) { mpz_roinit_n(view_, limbs->data<mp_limb_t>(), size); }
  Number(Arguments arguments, size_t first)
      : Number(arguments[first].asObject()->asArray(), arguments[first + 1].asInt()) {}

  operator mpz_srcptr() const { return view_; }
  const mp_limb_t* limbs() const { return mpz_limbs_read(view_); }
  mp_size_t length() const { return static_cast<mp_size_t>(mpz_size(view_)); }
  int sign() const { return mpz_sgn(view_); }

private:
  mpz_t view_;
};

int32_t signedSizeOf(const mp_limb_t* limbs, mp_size_t length, int sign) {
  while (length > 0 && limbs[length - 1] == 0) --length;
  return static_cast<int32_t>(length * sign);
}

int32_t addInto(Thread&, Array* result, const Array* first, int32_t firstSize, const Array* second,
                int32_t secondSize) {
  Number a(first, firstSize);
  Number b(second, secondSize);
  const bool haveSameSign = a.sign() == b.sign();
  if (haveSameSign ? a.length() < b.length() : mpz_cmpabs(a, b) < 0) std::swap(a, b);
  auto* limbs = result->data<mp_limb_t>();
  limbs[a.length()] = (haveSameSign ? mpn_add : mpn_sub)(limbs, a.limbs(), a.length(), b.limbs(), b.length());
  return signedSizeOf(limbs, a.length() + 1, a.sign());
}

int32_t multiplyInto(Thread&, Array* result, const Array* first, int32_t firstSize, const Array* second,
                     int32_t secondSize) {
  Number a(first, firstSize);
  Number b(second, secondSize);
  if (a.length() < b.length()) std::swap(a, b);
  auto* limbs = result->data<mp_limb_t>();
  mpn_mul(limbs, a.limbs(), a.length(), b.limbs(), b.length());
  return signedSizeOf(limbs, a.length() + b.length(), a.sign() * b.sign());
}

int32_t compare(Thread&, const Array* first, int32_t firstSize, const Array* second, int32_t secondSize) {
  return std::clamp(mpz_cmp(Number(first, firstSize), Number(second, secondSize)), -1, 1);
}

int32_t bitLength(Thread&, const Array* limbs, int32_t size) {
  if (size == 0) return 0;
  const Number number(limbs, size);
  const size_t bits = mpz_sizeinbase(number, 2);
  const bool isNegatedPowerOfTwo = size < 0 && mpz_scan1(number, 0) == bits - 1;
  return static_cast<int32_t>(bits - (isNegatedPowerOfTwo ? 1 : 0));
}

/// Makes a native method of a function that compiled code calls directly.
template <auto Function>
Value callLeaf(Thread& thread, Method&, Arguments arguments) {
  return [&]<class... Parameters>(int32_t (*)(Thread&, Parameters...)) {
    const auto convert = []<class T>(Value value) -> T {
      if constexpr (std::is_pointer_v<T>)
        return value.asObject()->asArray();
      else
        return value.asInt();
    };
    return [&]<size_t... Index>(std::index_sequence<Index...>) {
      return Function(thread, convert.template operator()<Parameters>(arguments[Index])...);
    }(std::index_sequence_for<Parameters...>());
  }(Function);
}

/// The limbs, followed by the signed size.
Value toGuest(Thread& thread, const mpz_class& number) {
  const auto length = static_cast<int32_t>(mpz_size(number.get_mpz_t()));
  Array* result = newArray(thread, thread.engine().arrayClass(BasicType::Long), length + 1);
  if (!result) return kNothing;
  std::copy_n(mpz_limbs_read(number.get_mpz_t()), length, result->data<mp_limb_t>());
  result->at<int64_t>(length) = int64_t{length} * sgn(number);
  return result;
}

template <void (*Function)(mpz_ptr, mpz_srcptr, mpz_srcptr)>
Value onTwo(Thread& thread, Method&, Arguments arguments) {
  mpz_class result;
  Function(result.get_mpz_t(), Number(arguments, 0), Number(arguments, 2));
  return toGuest(thread, result);
}

template <auto Function>
Value withCount(Thread& thread, Method&, Arguments arguments) {
  mpz_class result;
  Function(result.get_mpz_t(), Number(arguments, 0), arguments[2].asLong());
  return toGuest(thread, result);
}

Value modularPower(Thread& thread, Method&, Arguments arguments) {
  const Number base(arguments, 0);
  const Number exponent(arguments, 2);
  const Number modulus(arguments, 4);
  mpz_class result;
  if (exponent.sign() < 0 && mpz_invert(result.get_mpz_t(), base, modulus) == 0) {
    throwNew(thread, "java/lang/ArithmeticException", "BigInteger not invertible.");
    return kNothing;
  }
  mpz_powm(result.get_mpz_t(), base, exponent, modulus);
  return toGuest(thread, result);
}

Value parse(Thread& thread, Method&, Arguments arguments) {
  const Array* chars = arguments[0].asObject()->asArray();
  const std::string text =
      bytecode::encodeModifiedUtf8({chars->data<char16_t>(), static_cast<size_t>(chars->length())});
  const int radix = arguments[1].asInt();
  const std::string digits = text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);

  // GMP would skip spaces, and read a radix of 0 from the text.
  const auto isLetterOrDigit = [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) != 0; };
  mpz_class result;
  if (radix >= 2 && radix <= 36 && std::ranges::all_of(digits, isLetterOrDigit) && result.set_str(digits, radix) == 0)
    return toGuest(thread, text.starts_with('-') ? -result : result);
  throwNew(thread, "java/lang/NumberFormatException", "For input string: \"" + text + '"');
  return kNothing;
}

Value format(Thread& thread, Method&, Arguments arguments) {
  const mpz_class number(static_cast<mpz_srcptr>(Number(arguments, 0)));
  return BarePlatform::of(thread).newString(thread, number.get_str(arguments[2].asInt()));
}

constexpr HostFunction kFunctions[] = {
    {kClass, "addInto", callLeaf<addInto>},
    {kClass, "and", onTwo<mpz_and>},
    {kClass, "bitLength", callLeaf<bitLength>},
    {kClass, "compare", callLeaf<compare>},
    {kClass, "format", format},
    {kClass, "gcd", onTwo<mpz_gcd>},
    {kClass, "modularPower", modularPower},
    {kClass, "modulo", onTwo<mpz_mod>},
    {kClass, "multiplyInto", callLeaf<multiplyInto>},
    {kClass, "or", onTwo<mpz_ior>},
    {kClass, "parse", parse},
    {kClass, "power", withCount<mpz_pow_ui>},
    {kClass, "quotient", onTwo<mpz_tdiv_q>},
    {kClass, "remainder", onTwo<mpz_tdiv_r>},
    {kClass, "root", withCount<mpz_root>},
    {kClass, "shiftLeft", withCount<mpz_mul_2exp>},
    {kClass, "shiftRight", withCount<mpz_fdiv_q_2exp>},
    {kClass, "xor", onTwo<mpz_xor>},
};

} // namespace

std::span<const HostFunction> bigIntegerFunctions() { return kFunctions; }

void addBigIntegerIntrinsics(codegen::Intrinsics& intrinsics) {
  using enum SlowPath::Effects;
  codegen::addLeaf<addInto, Leaf>(intrinsics, kClass, "addInto", "([J[JI[JI)I");
  codegen::addLeaf<multiplyInto, Leaf>(intrinsics, kClass, "multiplyInto", "([J[JI[JI)I");
  codegen::addLeaf<compare, Reads>(intrinsics, kClass, "compare", "([JI[JI)I");
  codegen::addLeaf<bitLength, Reads>(intrinsics, kClass, "bitLength", "([JI)I");
}

} // namespace hunch::bare
