#pragma once

namespace llvm {
class Pass;
}

namespace hunch::backend {

/// A pass for the code generator, which cuts long basic blocks into pieces. LLVM's selection, scheduling and
/// two-address passes are quadratic in a block's length, and an unrolled or folded guest function may be a single
/// block.
llvm::Pass* createLongBlockSplitter();

} // namespace hunch::backend
