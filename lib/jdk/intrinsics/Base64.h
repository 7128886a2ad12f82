#pragma once

namespace hunch::codegen {
class Intrinsics;
}

namespace hunch::jdk {

/// Adds none if the processor lacks the instructions.
void addBase64Intrinsics(codegen::Intrinsics& intrinsics);

} // namespace hunch::jdk
