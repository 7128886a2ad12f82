#pragma once

#include "codegen/Intrinsics.h"

// BigInteger multiplies 32 bits at a time. These take 64, which is a quarter of the steps.
namespace hunch::jdk {

void addBigIntegerIntrinsics(codegen::Intrinsics& intrinsics);

} // namespace hunch::jdk
