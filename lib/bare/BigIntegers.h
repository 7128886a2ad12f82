#pragma once

#include "bare/HostFunctions.h"

namespace hunch::codegen {
class Intrinsics;
}

namespace hunch::bare {

/// The native methods of library/java/math/BigInteger.java.
std::span<const HostFunction> bigIntegerFunctions();

/// Lets compiled code call the commonest of them directly.
void addBigIntegerIntrinsics(codegen::Intrinsics& intrinsics);

} // namespace hunch::bare
