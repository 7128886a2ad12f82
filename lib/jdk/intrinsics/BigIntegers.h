#pragma once

#include "runtime/Intrinsics.h"

// BigInteger multiplies 32 bits at a time. These take 64, which is a quarter of the steps.
namespace hunch::jdk {

void addBigIntegerIntrinsics(runtime::Intrinsics& intrinsics);

} // namespace hunch::jdk
