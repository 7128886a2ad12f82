#pragma once

#include "runtime/code/CodeCache.h"
#include "runtime/threads/Thread.h"
#include "support/Check.h"

#include <xbyak/xbyak.h>

namespace hunch::runtime {

/// Xbyak, writing straight into the code cache, with names for the calling convention.
class StubAssembler : public Xbyak::CodeGenerator {
protected:
  StubAssembler(CodeCache& cache, size_t bytes) : CodeGenerator(bytes, reserve(cache, bytes)), stubs_(cache.stubs()) {}

  /// Starts a stub, and returns its address.
  const void* beginStub() {
    align(16);
    return getCurr();
  }

  /// The operand for a field of ThreadRegisters. Call it just once for an instruction: it emits the segment prefix.
  Xbyak::Address threadField(const Xbyak::RegExp& offset) {
    putSeg(gs);
    return qword[offset];
  }

  /// Anchors the frame whose return address is `depth` bytes into the stack. Overwrites `scratch`.
  void anchorCaller(const Xbyak::Reg64& scratch, size_t depth = 0) {
    lea(scratch, ptr[rsp + depth + 8]);
    mov(threadField(offsetof(ThreadRegisters, anchor.sp)), scratch);
    mov(threadField(offsetof(ThreadRegisters, anchor.fp)), rbp);
  }

  /// Calls a C++ function whose first parameter is the thread.
  template <class Function>
  void callWithThread(Function* function) {
    mov(rdi, threadField(offsetof(ThreadRegisters, self)));
    mov(rax, reinterpret_cast<uintptr_t>(function));
    call(rax);
  }

  /// The registers of MethodVersion::compiledEntry's arguments.
  const Xbyak::Reg64 argumentRegisters_[kRegisterArguments] = {r13, r14, r15, rdi, rsi, rdx, rcx, r8};
  Stubs& stubs_;

private:
  static uint8_t* reserve(CodeCache& cache, size_t bytes) {
    uint8_t* memory = cache.allocate(bytes);
    HUNCH_CHECK(memory, "the code cache has no room for the stubs");
    return memory;
  }
};

} // namespace hunch::runtime
