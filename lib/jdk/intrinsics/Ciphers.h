#pragma once

#include "codegen/Intrinsics.h"

// Each adds nothing on a processor that lacks the instructions.
namespace hunch::jdk {

/// AES on one block, and in the modes ECB, CBC and CTR.
void addAesIntrinsics(codegen::Intrinsics& intrinsics);
/// The hash of GCM, whose encryption is CTR.
void addGhashIntrinsic(codegen::Intrinsics& intrinsics);

} // namespace hunch::jdk
