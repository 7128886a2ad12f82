#include "deopt/TrapStub.h"

#include "runtime/x86_64/StubAssembler.h"

namespace hunch::deopt {

namespace {

constexpr int kDwarfXmm0 = 17;
constexpr int kDwarfXmm16 = 67;

class TrapStubs : runtime::StubAssembler {
public:
  TrapStubs(runtime::CodeCache& cache, TrapHandler handler, Deoptimizer& deoptimizer) : StubAssembler(cache, 1024) {
    // Puts itself back as the return address, so that from here on it looks like a trap.
    Xbyak::Label onReturn;
    stubs_.deoptimizeOnReturn = beginStub();
    L(onReturn);
    lea(rcx, ptr[rip + onReturn]);
    push(rcx);

    stubs_.trap = getCurr();
    constexpr size_t kBytes = ((sizeof(TrapContext) + 15) & ~size_t{15}) + 8;
    sub(rsp, kBytes);
    saveRegisters();
    anchorCaller(rax, kBytes);
    mov(rsi, reinterpret_cast<uintptr_t>(&deoptimizer));
    mov(rdx, rsp);
    callWithThread(handler);
    resume();
  }

private:
  void saveRegisters() {
    const Xbyak::Reg64 inDwarfOrder[] = {rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp, r8, r9, r10, r11, r12, r13, r14, r15};
    for (size_t i = 0; i < std::size(inDwarfOrder); ++i) mov(ptr[rsp + 8 * i], inDwarfOrder[i]);
    for (int i = 0; i < 16; ++i) movq(ptr[rsp + 8 * (kDwarfXmm0 + i)], Xbyak::Xmm(i));
    if (__builtin_cpu_supports("avx512f"))
      for (int i = 0; i < 16; ++i) vmovq(ptr[rsp + 8 * (kDwarfXmm16 + i)], Xbyak::Xmm(16 + i));
    if (__builtin_cpu_supports("avx")) vzeroupper();
  }

  void resume() {
    const auto field = [&](size_t offset) { return ptr[rsp + offsetof(TrapContext, resumption) + offset]; };
    mov(rsi, field(offsetof(Resumption, image)));
    mov(rcx, field(offsetof(Resumption, words)));
    mov(rdi, field(offsetof(Resumption, sp)));
    mov(rbp, field(offsetof(Resumption, fp)));
    mov(rdx, field(offsetof(Resumption, continuation)));
    mov(rax, field(offsetof(Resumption, result)));
    mov(rsp, rdi);
    rep();
    movsq();
    jmp(rdx);
  }
};

} // namespace

void generateTrapStubs(runtime::CodeCache& cache, TrapHandler handler, Deoptimizer& deoptimizer) {
  const TrapStubs generator(cache, handler, deoptimizer);
}

} // namespace hunch::deopt
