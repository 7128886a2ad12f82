#pragma once

#include <llvm/IR/IRBuilder.h>

// References in LLVM's IR.
//
// LLVM's statepoint rewrite finds every full reference that is live across a call, so that the collector can move it.
// It cannot find a number that was computed from one, nor a compressed reference, and the optimizer is free to move
// either across a call. So whatever turns a reference into a number or back is an opaque call, a *placeholder*, until
// that rewrite has run. From then on no value is live across a call unless the collector knows of it.
//
// A placeholder would also keep loads of compressed references from being merged or hoisted. So those pass through the
// optimizer as pointers of a 32-bit address space, which a cast turns into full ones:
//
//     translation      %c = load ptr addrspace(271), ...        %r = addrspacecast %c
//     pinReferences    %n = load i32, ...                       %r = call @hunch.from_bits(%n), right after the load
//     the statepoint rewrite
//     expandPlaceholders                                        %r = inttoptr (base + (%n << shift))

namespace hunch::backend {

inline constexpr unsigned kHeapSpace = 1;
/// The x86 target gives its pointers 32 bits.
inline constexpr unsigned kCompressedSpace = 271;

/// The same for all compressed references of one function.
struct Compression {
  unsigned shift = 0;
  llvm::Constant* base = nullptr; ///< An i64, or null for none.
};

/// The bits of a reference or of a vector of them. An `integer` of 32 bits takes the compressed form.
llvm::Value* emitToBits(llvm::IRBuilderBase& builder, llvm::Value* reference, llvm::Type* integer);
llvm::Value* emitFromBits(llvm::IRBuilderBase& builder, llvm::Value* bits);
/// Keeps earlier stores ahead of later ones. A real fence would also pin loads that are free to move.
void emitPublish(llvm::IRBuilderBase& builder);
/// Uses the object, with no instruction.
void emitKeepAlive(llvm::IRBuilderBase& builder, llvm::Value* value);

/// Leaves no compressed pointer in the function: each is expanded where it is loaded, and compressed where it is
/// stored. Run it after LLVM's optimizer, and before the statepoint rewrite.
void pinReferences(llvm::Function& function);

/// Replaces the placeholders by real code. Run it after the statepoint rewrite.
void expandPlaceholders(llvm::Module& module, const Compression& compression);

} // namespace hunch::backend
