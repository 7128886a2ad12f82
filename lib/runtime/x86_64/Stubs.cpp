#include "runtime/code/Stubs.h"

#include "runtime/classes/Method.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/x86_64/StubAssembler.h"

#include <ranges>

namespace hunch::runtime {

namespace {

constexpr int kVectorRegisters = 16;
constexpr int kVectorBytes = 32;

class RuntimeStubs : StubAssembler {
public:
  explicit RuntimeStubs(CodeCache& cache) : StubAssembler(cache, 4096) {
    emitEnter();
    emitEnterOnStack();
    emitThrowToCaller();
    emitInterpretedToCompiled();
    emitNarrowToCompiled();
    stubs_.callRuntime = emitCallRuntime(true);
    stubs_.callRuntimeCatching = emitCallRuntime(false);
    emitReturnThroughRuntime();
  }

private:
  void emitEnter() {
    stubs_.enter = reinterpret_cast<decltype(stubs_.enter)>(const_cast<void*>(beginStub()));
    push(rbp);
    mov(rbp, rsp);
    push(threadField(offsetof(ThreadRegisters, anchor.sp)));
    push(threadField(offsetof(ThreadRegisters, anchor.fp)));
    const Xbyak::Reg64 saved[] = {rbx, r12, r13, r14, r15, rcx}; // The last only keeps the stack aligned.
    for (const Xbyak::Reg64& reg : saved) push(reg);
    mov(r12, rdi);
    mov(r13, rsi);
    call(ptr[r12 + offsetof(MethodVersion, interpretedEntry)]);
    stubs_.enterReturn = getCurr();
    for (const Xbyak::Reg64& reg : std::views::reverse(saved)) pop(reg);
    pop(threadField(offsetof(ThreadRegisters, anchor.fp)));
    pop(threadField(offsetof(ThreadRegisters, anchor.sp)));
    pop(rbp);
    ret();
  }

  void emitEnterOnStack() {
    stubs_.enterOnStack = reinterpret_cast<decltype(stubs_.enterOnStack)>(const_cast<void*>(beginStub()));
    push(rbp);
    mov(rbp, rsp);
    mov(rsp, rdx);
    call(reinterpret_cast<const void*>(stubs_.enter));
    leave();
    ret();
  }

  void emitReturnThroughRuntime() {
    stubs_.returnThroughRuntime = beginStub();
    leave();
    jmp(stubs_.callRuntime);
  }

  void emitThrowToCaller() {
    Xbyak::Label nextFrame;
    Xbyak::Label dropFrame;
    stubs_.throwToCaller = beginStub();
    L(nextFrame);
    pop(rdx);
    mov(rsi, rbp);
    callWithThread(findExceptionContinuation);
    test(rax, rax);
    jz(dropFrame);
    mov(rcx, rax);
    xor_(eax, eax); // The call's result may be taken for a reference.
    jmp(rcx);
    L(dropFrame);
    leave();
    jmp(nextFrame);
  }

  void emitInterpretedToCompiled() {
    constexpr size_t kBuffer = offsetof(ThreadRegisters, compiledArguments);
    Xbyak::Label next;
    Xbyak::Label gathered;
    stubs_.interpretedToCompiled = beginStub();
    mov(rsi, ptr[r12 + offsetof(MethodVersion, method)]);
    movzx(ecx, word[rsi + offsetof(Method, argumentCount)]);
    mov(rsi, ptr[rsi + offsetof(Method, slotOfArgument)]);
    L(next);
    sub(ecx, 1);
    jb(gathered);
    movzx(eax, byte[rsi + rcx]);
    neg(rax);
    mov(rax, ptr[r13 + rax * 8]);
    mov(threadField(rcx * 8 + kBuffer), rax);
    jmp(next);
    L(gathered);
    for (size_t i = 0; i < kRegisterArguments; ++i) mov(argumentRegisters_[i], threadField(kBuffer + (8 * i)));
    jmp(ptr[r12 + offsetof(MethodVersion, compiledEntry)]);
  }

  // Each entry falls into the next. The first argument comes last, since its register holds the address of the slots.
  void emitNarrowToCompiled() {
    beginStub();
    for (size_t count = kRegisterArguments; count > 0; --count) {
      stubs_.narrowToCompiled[count] = getCurr();
      mov(argumentRegisters_[count - 1], ptr[r13 - 8 * (count - 1)]);
    }
    stubs_.narrowToCompiled[0] = getCurr();
    jmp(ptr[r12 + offsetof(MethodVersion, compiledEntry)]);
  }

  const void* emitCallRuntime(bool deliversException) {
    const void* start = beginStub();
    anchorCaller(r11);
    push(rbp);
    mov(rbp, rsp);
    const Xbyak::Reg64 saved[] = {rcx, rdx, rsi, rdi, r8, r9, r10, rbx};
    for (const Xbyak::Reg64& reg : saved) push(reg);
    saveVectors();
    mov(rax, rdi);
    mov(rdi, threadField(offsetof(ThreadRegisters, self)));
    call(rax);
    restoreVectors();
    for (const Xbyak::Reg64& reg : std::views::reverse(saved)) pop(reg);
    pop(rbp);
    if (deliversException) {
      cmp(threadField(offsetof(ThreadRegisters, pendingException)), 0);
      jne(stubs_.throwToCaller);
    }
    ret();
    return start;
  }

  /// With AVX, leaves in bl whether any upper half was in use. Reloading those needlessly would slow all SSE code.
  void saveVectors() {
    sub(rsp, kVectorRegisters * kVectorBytes);
    for (int i = 0; i < kVectorRegisters; ++i) {
      if (hasAvx_)
        vmovups(ptr[rsp + i * kVectorBytes], Xbyak::Ymm(i));
      else
        movups(ptr[rsp + i * kVectorBytes], Xbyak::Xmm(i));
    }
    if (!hasAvx_) return;
    for (int i = 1; i < kVectorRegisters; ++i) vorps(ymm0, ymm0, Xbyak::Ymm(i));
    vextractf128(xmm0, ymm0, 1);
    vptest(xmm0, xmm0);
    setnz(bl);
    vzeroupper();
  }

  void restoreVectors() {
    Xbyak::Label lowerHalves;
    Xbyak::Label restored;
    if (hasAvx_) {
      test(bl, bl);
      jz(lowerHalves, T_NEAR);
      for (int i = 0; i < kVectorRegisters; ++i) vmovups(Xbyak::Ymm(i), ptr[rsp + i * kVectorBytes]);
      jmp(restored, T_NEAR);
    }
    L(lowerHalves);
    for (int i = 0; i < kVectorRegisters; ++i) movups(Xbyak::Xmm(i), ptr[rsp + i * kVectorBytes]);
    L(restored);
    add(rsp, kVectorRegisters * kVectorBytes);
  }

  const bool hasAvx_ = __builtin_cpu_supports("avx");
};

} // namespace

void generateStubs(CodeCache& cache) { const RuntimeStubs generator(cache); }

} // namespace hunch::runtime
