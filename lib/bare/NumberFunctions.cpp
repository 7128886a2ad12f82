#include "bare/BarePlatform.h"
#include "bare/HostFunctions.h"
#include "runtime/Exceptions.h"

#include <charconv>
#include <cmath>
#include <fmt/core.h>

namespace hunch::bare {

using namespace runtime;

namespace {

Value sameBits(Thread&, Method&, Arguments arguments) { return arguments[0]; }

template <double (*Function)(double)>
Value unary(Thread&, Method&, Arguments arguments) {
  return Function(arguments[0].asDouble());
}

template <double (*Function)(double, double)>
Value binary(Thread&, Method&, Arguments arguments) {
  return Function(arguments[0].asDouble(), arguments[1].asDouble());
}

double minimum(double a, double b) { return std::isnan(a) || a < b || (a == b && std::signbit(a)) ? a : b; }
double maximum(double a, double b) { return std::isnan(a) || a > b || (a == b && !std::signbit(a)) ? a : b; }

/// C takes 1 to any power for 1, and Java does not.
double power(double base, double exponent) {
  return std::fabs(base) == 1 && !std::isfinite(exponent) ? NAN : std::pow(base, exponent);
}

Value toHexString(Thread& thread, Method&, Arguments arguments) {
  return BarePlatform::of(thread).newString(thread, fmt::format("{:x}", static_cast<uint32_t>(arguments[0].asInt())));
}

template <class T>
Value parse(Thread& thread, Method&, Arguments arguments) {
  const std::string text = BarePlatform::of(thread).textOf(arguments[0].asObject());
  const char* start = text.c_str() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  T number = 0;
  const auto [end, failure] = std::from_chars(start, text.c_str() + text.size(), number);
  if (end == text.c_str() + text.size()) {
    if (failure == std::errc()) return number;
    if (std::is_floating_point_v<T> && failure == std::errc::result_out_of_range) return std::strtod(start, nullptr);
  }
  throwNew(thread, "java/lang/NumberFormatException", *bytecode::fromStandardUtf8("For input string: \"" + text + '"'));
  return kNothing;
}

constexpr HostFunction kFunctions[] = {
    {"java/lang/Double", "doubleToRawLongBits", sameBits},
    {"java/lang/Double", "longBitsToDouble", sameBits},
    {"java/lang/Double", "parseDouble", parse<double>},
    {"java/lang/Float", "floatToRawIntBits", sameBits},
    {"java/lang/Float", "intBitsToFloat", sameBits},
    {"java/lang/Integer", "parseInt", parse<int32_t>},
    {"java/lang/Integer", "toHexString", toHexString},
    {"java/lang/Long", "parseLong", parse<int64_t>},
    {"java/lang/Math", "abs", unary<::fabs>},
    {"java/lang/Math", "acos", unary<::acos>},
    {"java/lang/Math", "asin", unary<::asin>},
    {"java/lang/Math", "atan", unary<::atan>},
    {"java/lang/Math", "atan2", binary<::atan2>},
    {"java/lang/Math", "ceil", unary<::ceil>},
    {"java/lang/Math", "cos", unary<::cos>},
    {"java/lang/Math", "exp", unary<::exp>},
    {"java/lang/Math", "floor", unary<::floor>},
    {"java/lang/Math", "log", unary<::log>},
    {"java/lang/Math", "log10", unary<::log10>},
    {"java/lang/Math", "max", binary<maximum>},
    {"java/lang/Math", "min", binary<minimum>},
    {"java/lang/Math", "pow", binary<power>},
    {"java/lang/Math", "rint", unary<::rint>},
    {"java/lang/Math", "sin", unary<::sin>},
    {"java/lang/Math", "sqrt", unary<::sqrt>},
    {"java/lang/Math", "tan", unary<::tan>},
};

} // namespace

std::span<const HostFunction> numberFunctions() { return kFunctions; }

} // namespace hunch::bare
