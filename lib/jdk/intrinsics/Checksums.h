#pragma once

#include "codegen/Intrinsics.h"

namespace hunch::jdk {

/// Message digests and checksums, which processors have instructions for.
void addChecksumIntrinsics(codegen::Intrinsics& intrinsics);

inline constexpr uint32_t kCrc32Polynomial = 0xEDB88320;

// These are written for this kind of processor.
uint32_t updateCrc32(uint32_t sum, const void* data, size_t bytes);
void addCrc32cIntrinsic(codegen::Intrinsics& intrinsics);

} // namespace hunch::jdk
