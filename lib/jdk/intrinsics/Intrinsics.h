#pragma once

namespace hunch {
struct Flags;
} // namespace hunch

namespace hunch::runtime {
class Intrinsics;
}

namespace hunch::jdk {

/// Tells the compiler what it may assume of the class library. The library must have booted.
void addIntrinsics(runtime::Intrinsics& intrinsics, const Flags& flags);

/// Those that share their code with the natives of java.lang.Class.
void addClassIntrinsics(runtime::Intrinsics& intrinsics);

} // namespace hunch::jdk
