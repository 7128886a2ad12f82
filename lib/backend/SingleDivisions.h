#pragma once

namespace llvm {
class Function;
}

namespace hunch::backend {

/// Keeps the code generator from dividing twice. It rewrites what is computed from a loop's counter, and takes an
/// unsigned division for as cheap as a sum: for `x - (x / i * i) - i` it would divide anew by a copy of `i`.
///
/// Each result gets a `freeze`, which that rewrite does not look through. Run it after LLVM's passes, which remove
/// those.
void keepDivisionsSingle(llvm::Function& function);

} // namespace hunch::backend
