#pragma once

namespace hunch {
struct Flags;
} // namespace hunch

namespace hunch::codegen {
class Intrinsics;
}

namespace hunch::jdk {

/// Tells the compiler what it may assume of the class library. The library must have booted.
void addIntrinsics(codegen::Intrinsics& intrinsics, const Flags& flags);

/// Those that share their code with the natives of java.lang.Class.
void addClassIntrinsics(codegen::Intrinsics& intrinsics);

} // namespace hunch::jdk
