#pragma once

#include "codegen/Intrinsics.h"

namespace hunch::jdk {

/// Message digests and checksums, which processors have instructions for.
void addChecksumIntrinsics(codegen::Intrinsics& intrinsics);
/// The one among them that is written for this kind of processor.
void addCrc32cIntrinsic(codegen::Intrinsics& intrinsics);

} // namespace hunch::jdk
