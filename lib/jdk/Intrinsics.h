#pragma once

namespace hunch::optimizer {
class Intrinsics;
}

namespace hunch::jdk {

/// Tells the compiler what it may assume of the class library. The library must have booted.
void addIntrinsics(optimizer::Intrinsics& intrinsics);

} // namespace hunch::jdk
