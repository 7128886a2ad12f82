#include "runtime/coroutines/Continuations.h"
#include "runtime/coroutines/Switches.h"
#include "runtime/x86_64/StubAssembler.h"

namespace hunch::runtime {

namespace {

/// The frame of each stub: what Switch reserves, then the Switch.
constexpr size_t kFrameBytes = ((Switch::kReservedWords * sizeof(uintptr_t)) + sizeof(Switch) + 15) & ~size_t{15};

class CoroutineAssembler : StubAssembler {
public:
  explicit CoroutineAssembler(CodeCache& cache) : StubAssembler(cache, 2560) {
    stubs_.coroutines = {.resume = emitMethod(resumeCoroutine),
                         .resumeThrowing = emitMethod(resumeCoroutineThrowing),
                         .resumeEnclosed = emitMethod(resumeEnclosed),
                         .suspend = emitMethod(suspendCoroutine),
                         .yield = emitMethod(yieldInnermost),
                         .enterContinuation = emitMethod(enterContinuation),
                         .yieldContinuation = emitMethod(yieldContinuation),
                         .enterMonitor = emitMethod(enterMonitorOrUnmount),
                         .waitOnMonitor = emitMethod(waitOrUnmount),
                         .resumeAtMonitor = emitMethod(resumeAtMonitor),
                         .returnToBase = emitReturnToBase()};
  }

private:
  const void* emitMethod(auto* function) {
    const void* start = beginStub();
    anchorCaller(r11);
    push(rbp);
    mov(rbp, rsp);
    mov(rdx, argumentRegisters_[0]);
    mov(rcx, argumentRegisters_[1]);
    mov(r8, argumentRegisters_[2]);
    callAndSwitch(function);
    return start;
  }

  const void* emitReturnToBase() {
    const void* start = beginStub();
    lea(rcx, ptr[rbp + 16]);
    mov(threadField(offsetof(ThreadRegisters, anchor.sp)), rcx);
    mov(rcx, ptr[rbp]);
    mov(threadField(offsetof(ThreadRegisters, anchor.fp)), rcx);
    mov(rdx, rax);
    callAndSwitch(returnToBase);
    return start;
  }

  /// It ends in a jump, since the processor would predict a `ret` to go back to the caller. Each stub has its own copy,
  /// so that each jump has its own history.
  void callAndSwitch(auto* function) {
    lea(rsp, ptr[rbp - kFrameBytes]);
    mov(rsi, rsp);
    callWithThread(function);

    const auto field = [&](size_t offset) { return ptr[rsp + offset]; };
    mov(rdx, field(offsetof(Switch, target)));
    mov(rdi, field(offsetof(Switch, sp)));
    mov(rbp, field(offsetof(Switch, fp)));
    mov(rax, field(offsetof(Switch, result)));
    mov(rsi, field(offsetof(Switch, image)));
    mov(rcx, field(offsetof(Switch, words)));
    mov(r12, field(offsetof(Switch, version)));
    mov(argumentRegisters_[0], field(offsetof(Switch, arguments[0])));
    mov(argumentRegisters_[1], field(offsetof(Switch, arguments[1])));

    // Pushing keeps the words above the stack pointer, where a signal handler cannot overwrite them.
    Xbyak::Label next;
    Xbyak::Label copied;
    test(ecx, ecx);
    jz(copied);
    mov(rsp, rbp);
    L(next);
    push(qword[rsi + rcx * 8 - 8]);
    push(qword[rsi + rcx * 8 - 16]);
    sub(ecx, 2);
    jnz(next);
    L(copied);
    mov(rsp, rdi);
    jmp(rdx);
  }
};

} // namespace

void generateCoroutineStubs(CodeCache& cache) { const CoroutineAssembler generator(cache); }

} // namespace hunch::runtime
