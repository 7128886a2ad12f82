#pragma once

namespace hunch::runtime {
class Intrinsics;
}

namespace hunch::jdk {

/// The loops with which the library fills, compares and searches arrays and strings.
void addArrayIntrinsics(runtime::Intrinsics& intrinsics);

} // namespace hunch::jdk
