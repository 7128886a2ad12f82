#pragma once

#include "jdk/intrinsics/LeafIntrinsic.h"

namespace hunch::jdk {

/// The processors before VBMI2 slow their clocks for vectors of 512 bits.
inline bool hasFastWidestVectors() { return __builtin_cpu_supports("avx512vbmi2"); }

/// Copies of a function that are compiled for wider vectors than every processor has.
template <auto Function>
struct Widened;

template <class Result, class... Parameters, Result (*Function)(Parameters...)>
struct Widened<Function> {
  [[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] static Result forAvx2(Parameters... arguments) {
    return Function(arguments...);
  }
  [[gnu::target("avx512f,avx512bw,avx512vl,bmi,bmi2"), gnu::flatten]] static Result forAvx512(Parameters... arguments) {
    return Function(arguments...);
  }
};

/// The copy that suits this processor.
template <auto Function>
auto* widest() {
  return hasFastWidestVectors()                ? Widened<Function>::forAvx512
         : __builtin_cpu_supports("x86-64-v3") ? Widened<Function>::forAvx2
                                               : Function;
}

/// As addLeaf, for a loop that the C++ compiler vectorizes.
template <auto Function, runtime::SlowPath::Effects Effects>
void addVectorLeaf(codegen::Intrinsics& intrinsics, std::string_view className, std::string_view name,
                   std::string_view descriptor, codegen::Intrinsic intrinsic = {codegen::Intrinsic::Kind::Leaf}) {
  static const runtime::SlowPath leaf{name, reinterpret_cast<const void*>(widest<Function>()), Effects};
  intrinsic.slowPath = &leaf;
  intrinsics.add(className, name, descriptor, intrinsic);
}

} // namespace hunch::jdk
