#pragma once

#include "runtime/Intrinsics.h"

namespace hunch::jdk {

/// Message digests and checksums, which processors have instructions for.
void addChecksumIntrinsics(runtime::Intrinsics& intrinsics);

} // namespace hunch::jdk
