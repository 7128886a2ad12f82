#pragma once

#include "runtime/Intrinsics.h"

namespace hunch::jdk {

/// The methods of Math that the C library computes, in every tier. Their bytecode would call StrictMath, which is
/// several times slower, and less often rounds as HotSpot does.
inline constexpr std::string_view kMathOfCLibrary[] = {"sin", "cos", "tan", "exp", "log", "log10", "pow"};

void addTranscendentalIntrinsics(runtime::Intrinsics& intrinsics);

} // namespace hunch::jdk
