#pragma once

namespace llvm {
class Function;
}

namespace hunch::backend {

/// Keeps the code generator from splitting or narrowing a store, as it otherwise does: it turns
/// `flags |= 0x100` into an `or` of one byte, and a racing reader then sees a value that no thread wrote.
///
/// The stores become `volatile` in LLVM's sense, which costs no fence. Being atomic would not do: CodeGenPrepare splits
/// even a sequentially consistent store of two packed halves. Run it after LLVM's passes, since the vectorizer leaves
/// volatile stores alone.
void keepStoresWhole(llvm::Function& function);

} // namespace hunch::backend
