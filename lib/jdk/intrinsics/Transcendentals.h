#pragma once

#include "runtime/Intrinsics.h"

namespace hunch::jdk {

/// The methods of Math that the C library computes under -XX:+UseLibmIntrinsic, in every tier.
inline constexpr std::string_view kMathOfCLibrary[] = {"sin", "cos", "tan", "exp", "log", "log10", "pow"};

void addTranscendentalIntrinsics(runtime::Intrinsics& intrinsics, bool usesCLibrary);

} // namespace hunch::jdk
