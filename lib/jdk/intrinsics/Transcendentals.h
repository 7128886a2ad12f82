#pragma once

#include "codegen/Intrinsics.h"

namespace hunch::jdk {

/// The methods of Math that the C library computes under -XX:+UseLibmIntrinsic, in every tier.
inline constexpr std::string_view kMathOfCLibrary[] = {"sin", "cos", "tan", "exp", "log", "log10", "pow"};

void addTranscendentalIntrinsics(codegen::Intrinsics& intrinsics, bool usesCLibrary);

} // namespace hunch::jdk
