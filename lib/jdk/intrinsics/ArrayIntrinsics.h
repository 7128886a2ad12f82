#pragma once

#include <cstddef>
#include <cstdint>

namespace hunch::codegen {
class Intrinsics;
}

namespace hunch::jdk {

/// The loops with which the library fills and compares arrays.
void addArrayIntrinsics(codegen::Intrinsics& intrinsics);
/// Those with which it compares, searches and converts strings.
void addStringIntrinsics(codegen::Intrinsics& intrinsics);

/// The offset of the first byte that differs, or `bytes`. memcmp does not say where that is.
size_t findDifference(const uint8_t* left, const uint8_t* right, size_t bytes);

} // namespace hunch::jdk
