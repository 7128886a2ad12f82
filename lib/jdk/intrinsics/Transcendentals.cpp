#include "jdk/intrinsics/Transcendentals.h"

#include "jdk/intrinsics/DecimalLogarithm.h"
#include "jdk/intrinsics/LeafIntrinsic.h"
#include "jdk/natives/Natives.h"

#include <cmath>
#include <dlfcn.h>
#include <fmt/core.h>

namespace hunch::jdk {

namespace {

using codegen::Intrinsic;
using codegen::Intrinsics;
using runtime::SlowPath;

template <double (*Function)(double)>
double apply(Thread&, double value) {
  return Function(value);
}

double power(Thread&, double base, double exponent) {
  if (exponent == 2) return base * base;                           // As tier 4 has it for a constant.
  if (std::abs(base) == 1 && !std::isfinite(exponent)) return NAN; // C gives 1.
  return std::pow(base, exponent);
}

template <class Visit>
void forEachUnary(Visit visit) {
  visit.template operator()<apply<std::sin>>("sin");
  visit.template operator()<apply<std::cos>>("cos");
  visit.template operator()<apply<std::tan>>("tan");
  visit.template operator()<apply<std::exp>>("exp");
  visit.template operator()<apply<std::log>>("log");
  visit.template operator()<apply<decimalLogarithm>>("log10");
}

/// These natives compute on their doubles and ignore the two JNI arguments, so they serve as leaves as they are.
void addStrictMath(Intrinsics& intrinsics) {
  constexpr std::string_view kNames[] = {"sin",   "cos",  "tan",  "asin", "acos",  "atan",  "log",
                                         "log10", "sinh", "cosh", "tanh", "expm1", "log1p", "atan2"};
  static SlowPath leaves[std::size(kNames)];
  void* library = dlopen("libjava.so", RTLD_LAZY | RTLD_NOLOAD);
  for (size_t i = 0; library && i < std::size(kNames); ++i) {
    const std::string symbol = fmt::format("Java_java_lang_StrictMath_{}", kNames[i]);
    leaves[i] = {kNames[i], dlsym(library, symbol.c_str()), SlowPath::Effects::Pure};
    if (leaves[i].function)
      intrinsics.add("java/lang/StrictMath", kNames[i], kNames[i] == "atan2" ? "(DD)D" : "(D)D",
                     {.kind = Intrinsic::Kind::Leaf, .slowPath = &leaves[i]});
  }
}

} // namespace

void addTranscendentalIntrinsics(Intrinsics& intrinsics, bool usesCLibrary) {
  constexpr auto kPure = SlowPath::Effects::Pure;
  addStrictMath(intrinsics);
  if (!usesCLibrary) return;
  forEachUnary([&]<auto Function>(std::string_view name) {
    addLeaf<Function, kPure>(intrinsics, "java/lang/Math", name, "(D)D");
  });
  addLeaf<power, kPure>(intrinsics, "java/lang/Math", "pow", "(DD)D", {Intrinsic::Kind::Power});
}

void addTranscendentalNatives(Natives& natives) {
  Natives::Builder math = natives.of("java/lang/Math");
  forEachUnary([&]<auto Function>(std::string_view name) { math.add<Function>(name); });
  math.add<power>("pow");
}

} // namespace hunch::jdk
