#pragma once

#include "runtime/Intrinsics.h"

namespace hunch::jdk {

/// Message digests and checksums, which processors have instructions for.
void addChecksumIntrinsics(runtime::Intrinsics& intrinsics);
/// The one among them that is written for this kind of processor.
void addCrc32cIntrinsic(runtime::Intrinsics& intrinsics);

} // namespace hunch::jdk
