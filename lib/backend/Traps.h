#pragma once

namespace llvm {
class CallInst;
class Function;
} // namespace llvm

// A trap never comes back, so its frame needs no reference relocated. An ordinary statepoint would spill each of them,
// which takes code, stack and much of LLVM's time. So a trap hides from the statepoint rewrite, and afterwards becomes
// a statepoint whose references are plain numbers. Its stub saves every register, so they can stay where they are.
namespace hunch::backend {

/// For a call that has a state and its "statepoint-id".
void markAsTrap(llvm::CallInst& call);

/// Run it after the statepoint rewrite.
void expandTraps(llvm::Function& function);

} // namespace hunch::backend
