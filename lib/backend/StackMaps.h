#pragma once

#include "support/Error.h"

namespace llvm {
class MemoryBufferRef;
}

namespace hunch::runtime {
struct CompiledCode;
}

namespace hunch::backend {

/// Fills in the code's call sites from the stack maps of an object file with one function. Their return addresses are
/// offsets from its entry. Also reads its null checks and the ranges of its CodeMap.
Expected<void> readStackMaps(llvm::MemoryBufferRef object, runtime::CompiledCode& code);

} // namespace hunch::backend
