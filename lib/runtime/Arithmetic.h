#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

// The JVM's arithmetic where C++'s differs, for the interpreter and for constant folding.
namespace hunch::runtime::arithmetic {

/// The type in which +, - and * wrap around.
template <class T>
using Wrapping = typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>, std::type_identity<T>>::type;

template <class T>
T add(T a, T b) {
  return static_cast<Wrapping<T>>(a) + static_cast<Wrapping<T>>(b);
}

template <class T>
T subtract(T a, T b) {
  return static_cast<Wrapping<T>>(a) - static_cast<Wrapping<T>>(b);
}

template <class T>
T multiply(T a, T b) {
  return static_cast<Wrapping<T>>(a) * static_cast<Wrapping<T>>(b);
}

template <class T>
T negate(T a) {
  return -static_cast<Wrapping<T>>(a);
}

/// An integer divisor is not zero.
template <class T>
T divide(T a, T b) {
  return std::is_integral_v<T> && b == -1 ? negate(a) : a / b;
}

template <class T>
T remainder(T a, T b) {
  if constexpr (std::is_integral_v<T>)
    return b == -1 ? 0 : a % b;
  else
    return std::fmod(a, b);
}

template <std::integral T>
inline constexpr int32_t kShiftMask = (sizeof(T) * 8) - 1;

template <std::integral T>
T shiftLeft(T a, int32_t count) {
  return static_cast<Wrapping<T>>(a) << (count & kShiftMask<T>);
}

template <std::integral T>
T shiftRight(T a, int32_t count) {
  return a >> (count & kShiftMask<T>);
}

template <std::integral T>
T shiftRightUnsigned(T a, int32_t count) {
  return static_cast<Wrapping<T>>(a) >> (count & kShiftMask<T>);
}

/// From floating point to an integer it saturates, and NaN gives 0.
template <class To, class From>
To convert(From value) {
  if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
    using Limits = std::numeric_limits<To>;
    if (std::isnan(value)) return 0;
    if (value >= static_cast<From>(Limits::max())) return Limits::max();
    if (value <= static_cast<From>(Limits::min())) return Limits::min();
  }
  return static_cast<To>(value);
}

/// -1, 0 or 1; `Unordered` if either is NaN.
template <class T, int32_t Unordered>
int32_t compare(T a, T b) {
  if constexpr (Unordered < 0)
    return int32_t{a > b} - int32_t{!(a >= b)};
  else
    return int32_t{!(a <= b)} - int32_t{a < b};
}

} // namespace hunch::runtime::arithmetic
