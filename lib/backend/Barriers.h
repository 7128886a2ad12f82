#pragma once

#include <cstdint>

namespace llvm {
class Function;
class Module;
} // namespace llvm

// Barriers pass through LLVM's optimizer as opaque calls. A card mark computes on an address, which would go stale if
// it were moved across a safepoint; a fence would pin loads that are free to move.
namespace hunch::backend {

/// The address space of references.
inline constexpr unsigned kHeapSpace = 1;

/// `void (slot)`: the write barrier.
llvm::Function* cardMarkPlaceholder(llvm::Module& module);

/// `void ()`: keeps earlier stores ahead of later ones.
llvm::Function* publishPlaceholder(llvm::Module& module);

/// `void (object)`: uses it, and emits no instruction.
llvm::Function* keepAlivePlaceholder(llvm::Module& module);

/// Replaces the placeholders by real code. Run it after the safepoints have become statepoints.
void expandBarriers(llvm::Module& module, const uint8_t* cardBase);

} // namespace hunch::backend
