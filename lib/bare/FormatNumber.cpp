#include "bare/FormatNumber.h"

#include <charconv>
#include <cmath>

namespace hunch::bare {

namespace {

std::string withPoint(const std::string& digits) {
  return digits.find('.') == std::string::npos ? digits + ".0" : digits;
}

template <class Number>
std::string format(Number number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";

  const bool isPlain = number == 0 || (std::abs(number) >= 1e-3 && std::abs(number) < 1e7);
  char buffer[32];
  const auto form = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string text(buffer, std::to_chars(buffer, std::end(buffer), number, form).ptr);
  if (isPlain) return withPoint(text);
  const size_t exponent = text.find('e');
  return withPoint(text.substr(0, exponent)) + 'E' + std::to_string(std::stoi(text.substr(exponent + 1)));
}

} // namespace

std::string formatNumber(double number) { return format(number); }
std::string formatNumber(float number) { return format(number); }

} // namespace hunch::bare
