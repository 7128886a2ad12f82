// With x = 2^k * m, and c from a table so that m * c = 1 + r is near 1:
//
//     log10(x) = k * log10(2) - log10(c) + (r - r^2 / 2 + ...) * log10(e)
//
// Each large term has a short head, with which the arithmetic is exact, and a tail.
#include "jdk/intrinsics/DecimalLogarithm.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace hunch::jdk {

namespace {

constexpr int kFractionBits = 52;
constexpr int kIndexBits = 7;

struct Split {
  Split() = default;
  /// The head is a multiple of 2^-bits.
  Split(long double value, int bits)
      : head(static_cast<double>(std::ldexp(std::round(std::ldexp(value, bits)), -bits))),
        tail(static_cast<double>(value - head)) {}

  double head = 0;
  double tail = 0;
};

struct Tables {
  Tables() {
    for (size_t i = 0; i < rows.size(); ++i) {
      const double factor = Split(1 / (1 + ((static_cast<long double>(i) + 0.5L) / rows.size())), 9).head;
      rows[i] = {factor, Split(-std::log10(static_cast<long double>(factor)), 40)};
    }
  }

  struct Row {
    double factor;
    Split logarithm; ///< Of its inverse.
  };
  std::array<Row, 1 << kIndexBits> rows;
  Split ofTwo{std::log10(2.0L), 40};
  Split ofE{std::numbers::log10e_v<long double>, 12};
};

} // namespace

double decimalLogarithm(double value) {
  // Near 1 the terms would cancel.
  if (!std::isnormal(value) || value < 0 || std::abs(value - 1) < 1.0 / 16)
    return static_cast<double>(std::log10(static_cast<long double>(value)));
  static const Tables tables;
  const auto bits = std::bit_cast<uint64_t>(value);
  const uint64_t fraction = bits & ((uint64_t{1} << kFractionBits) - 1);
  const double k = static_cast<int>(bits >> kFractionBits) - 1023;
  const auto& [factor, logarithm] = tables.rows[fraction >> (kFractionBits - kIndexBits)];
  const uint64_t m = fraction | std::bit_cast<uint64_t>(1.0);
  const auto headOfM = std::bit_cast<double>(m >> 26 << 26);
  const double headOfR = (headOfM * factor) - 1;
  const double tailOfR = (std::bit_cast<double>(m) - headOfM) * factor;

  const double r = headOfR + tailOfR;
  const double square = r * r;
  const double series =
      square * (((r * (1.0 / 3)) - 0.5) +
                (square * (((r * 0.2) - 0.25) + (square * ((r * (1.0 / 7)) - (1.0 / 6) - (square / 8))))));
  const double head = (k * tables.ofTwo.head) + logarithm.head;
  const double product = headOfR * tables.ofE.head;
  const double sum = head + product;
  const double tails = (k * tables.ofTwo.tail) + logarithm.tail + (headOfR * tables.ofE.tail);
  return sum + ((head - sum + product) + tails + ((tailOfR + series) * std::numbers::log10e));
}

} // namespace hunch::jdk
