#include "interpreter/Transitions.h"

#include "interpreter/Handlers.h"
#include "runtime/Exceptions.h"
#include "runtime/guests/Specializations.h"
#include "runtime/x86_64/StubAssembler.h"

// Handlers get their parameters in r12 (pc), r13 (sp), r14 (frame) and r15 (thread). They expect the stack of a called
// function, so one word that stands for a return address lies below the frame while they run. It points into
// callMethod, whose unwinding rules lead a debugger on to the rbp chain.
namespace hunch::interpreter {

using runtime::kInterpreterHeaderBytes;
using runtime::ThreadRegisters;

extern "C" __attribute__((visibility("hidden"))) const char hunchInterpreterReturn[];

#if __has_feature(thread_sanitizer)
/// The jump through a cell acquires its handler, as every load does on x86, but TSan sees that only in C++.
extern "C" __attribute__((visibility("hidden"), used)) HUNCH_HANDLER(hunchDispatch) { HUNCH_DISPATCH(); }
#endif

__attribute__((naked)) HUNCH_HANDLER(callMethod) {
  asm(".cfi_def_cfa %%rbp, 16\n"
      ".cfi_offset %%rbp, -16\n"
      "pop %%rax\n"
      "call *%c[entry](%%r12)\n"
      "hunchInterpreterReturn:\n"
      "lea hunchInterpreterReturn(%%rip), %%rcx\n"
      "push %%rcx\n"
      "lea -%c[header](%%rbp), %%r14\n"
      "mov %c[position](%%r14), %%r12\n"
      "mov %c[sp](%%r14), %%r13\n"
      "mov %%gs:%c[self], %%r15\n"
      "mov %%rax, (%%r13)\n"
      "movzbl %c[resultSlots](%%r12), %%eax\n"
      "shl $3, %%eax\n"
      "sub %%rax, %%r13\n"
      "add $%c[cellSize], %%r12\n"
#if __has_feature(thread_sanitizer)
      "jmp hunchDispatch\n"
#else
      "jmp *%c[handler](%%r12)\n"
#endif
      :
      : [entry] "i"(offsetof(MethodVersion, interpretedEntry)), [header] "i"(kInterpreterHeaderBytes),
        [position] "i"(offsetof(Frame, position)), [sp] "i"(offsetof(Frame, sp)),
        [self] "i"(offsetof(ThreadRegisters, self)), [resultSlots] "i"(offsetof(Cell, resultSlots)),
        [cellSize] "i"(sizeof(Cell)), [handler] "i"(offsetof(Cell, handler)));
}

__attribute__((naked)) HUNCH_HANDLER(returnToCaller) { asm("mov %r12, %rax\nleave\nret\n"); }

__attribute__((naked)) HUNCH_HANDLER(replaceFrame) { asm("leave\njmp *%r14\n"); }

__attribute__((naked)) HUNCH_HANDLER(enterBaseline) { asm("jmp *%r12\n"); }

namespace {

class InterpreterStubs : runtime::StubAssembler {
public:
  explicit InterpreterStubs(runtime::CodeCache& cache) : StubAssembler(cache, 2048) {
    stubs_.interpreterReturn = hunchInterpreterReturn;
    emitEntry();
    emitCompiledToInterpreted();
    emitForwarding();
    for (size_t i = 0; i < runtime::kRegisterArguments; ++i) emitSelector(i);
    emitResume();
    emitTakeOver(runtime::ExitKind::Rare, resume);
    emitTakeOver(runtime::ExitKind::Unlinked, resumeUnlinked);
    emitTakeOver(runtime::ExitKind::BackEdge, reportBackEdge);
  }

  EntryStubs entries{};

private:
  void pushReturnAddress() {
    mov(rax, reinterpret_cast<uintptr_t>(hunchInterpreterReturn));
    push(rax);
  }

  void emitEntry() {
    Xbyak::Label overflow;
    Xbyak::Label copyMore;
    Xbyak::Label copied;
    entries.interpretedEntry = beginStub();
    mov(ecx, dword[r12 + offsetof(MethodVersion, interpreterFrameBytes)]);
    lea(rdx, ptr[rsp - 16]);
    sub(rdx, rcx);
    cmp(rdx, threadField(offsetof(ThreadRegisters, stackLimit)));
    jb(overflow, T_NEAR);
    push(rbp);
    mov(rbp, rsp);
    lea(rsp, ptr[rdx + 8]);
    pushReturnAddress();
    lea(r14, ptr[rbp - kInterpreterHeaderBytes]);
    mov(ptr[r14 + offsetof(Frame, version)], r12);
    mov(qword[r14 + offsetof(Frame, lockedObject)], 0);
    for (size_t slot = 0; slot < kEagerlyCopiedSlots; ++slot) {
      mov(rax, ptr[r13 - 8 * slot]);
      mov(ptr[r14 - 8 * (slot + 1)], rax);
    }
    mov(rcx, ptr[r12 + offsetof(MethodVersion, method)]);
    movzx(ecx, word[rcx + offsetof(Method, argumentSlots)]);
    cmp(ecx, kEagerlyCopiedSlots);
    ja(copyMore);
    L(copied);
    mov(r15, threadField(offsetof(ThreadRegisters, self)));
    mov(r12, ptr[r12 + offsetof(MethodVersion, interpreterStart)]);
    jmp(ptr[r12 + offsetof(Cell, handler)]);

    Xbyak::Label nextSlot;
    L(copyMore);
    neg(rcx);
    L(nextSlot);
    mov(rax, ptr[r13 + rcx * 8 + 8]);
    mov(ptr[r14 + rcx * 8], rax);
    inc(rcx);
    jnz(nextSlot);
    jmp(copied);

    L(overflow);
    mov(rdi, reinterpret_cast<uintptr_t>(&runtime::throwStackOverflow));
    jmp(stubs_.callRuntime);
  }

  void emitCompiledToInterpreted() {
    constexpr size_t kBuffer = offsetof(ThreadRegisters, compiledArguments);
    constexpr size_t kFirstSlot = offsetof(ThreadRegisters, interpreterArguments[ThreadRegisters::kMaxArguments - 1]);
    Xbyak::Label next;
    entries.compiledEntry = beginStub();
    for (size_t i = 0; i < runtime::kRegisterArguments; ++i) mov(threadField(kBuffer + (8 * i)), argumentRegisters_[i]);
    mov(r13, threadField(offsetof(ThreadRegisters, self)));
    add(r13, kFirstSlot);
    mov(rsi, ptr[r12 + offsetof(MethodVersion, method)]);
    movzx(ecx, word[rsi + offsetof(Method, argumentCount)]);
    mov(rsi, ptr[rsi + offsetof(Method, slotOfArgument)]);
    L(next);
    sub(ecx, 1);
    jb(entries.interpretedEntry);
    movzx(edx, byte[rsi + rcx]);
    neg(rdx);
    mov(rax, threadField(rcx * 8 + kBuffer));
    mov(ptr[r13 + rdx * 8], rax);
    jmp(next);
  }

  void emitForwarding() {
    entries.forwardingEntry = beginStub();
    mov(r12, ptr[r12 + offsetof(Method, replacement)]);
    jmp(ptr[r12 + offsetof(MethodVersion, compiledEntry)]);
  }

  /// Jumps to the version for the object, or leaves an object that has none to the interpreter.
  void emitSelector(size_t argument) {
    using Table = runtime::Specializations::Table;
    const Xbyak::Reg64& object = argumentRegisters_[argument];
    Xbyak::Label probe;
    entries.selectors[argument] = beginStub();
    mov(rax, ptr[r12 + offsetof(Method, specializations)]);
    mov(r10, ptr[rax + offsetof(runtime::Specializations, table.index)]);
    imul(r9d, object.cvt32(), Table::kHashFactor);
    shr(r9d, Table::kHashShift);
    L(probe);
    and_(r9, ptr[r10 + offsetof(Table::Index, mask)]);
    imul(rax, r9, sizeof(Table::Row));
    add(rax, ptr[r10 + offsetof(Table::Index, rows)]);
    mov(r11, ptr[rax + offsetof(Table::Row, object)]);
    inc(r9d);
    test(r11, r11);
    jz(entries.compiledEntry);
    cmp(r11, object);
    jne(probe);
    mov(rax, ptr[rax + offsetof(Table::Row, value)]);
    test(rax, rax);
    jz(entries.compiledEntry);
    mov(r12, rax);
    jmp(ptr[r12 + offsetof(MethodVersion, compiledEntry)]);
  }

  void emitResume() {
    stubs_.interpreterResume = beginStub();
    pushReturnAddress();
    lea(r14, ptr[rbp - kInterpreterHeaderBytes]);
    mov(r12, ptr[r14 + offsetof(Frame, position)]);
    mov(r13, ptr[r14 + offsetof(Frame, sp)]);
    mov(r15, threadField(offsetof(ThreadRegisters, self)));
    mov(rax, reinterpret_cast<uintptr_t>(&resume));
    jmp(rax);
  }

  void emitTakeOver(runtime::ExitKind kind, Handler handler) {
    stubs_.interpreterTakeOver[static_cast<size_t>(kind)] = beginStub();
    pushReturnAddress();
    mov(rax, r14);
    lea(r14, ptr[rbp - kInterpreterHeaderBytes]);
    mov(ptr[r14 + offsetof(Frame, version)], rax);
    mov(rax, ptr[rax + offsetof(MethodVersion, profile)]);
    mov(ptr[r14 + offsetof(Frame, profile)], rax);
    mov(r15, threadField(offsetof(ThreadRegisters, self)));
    mov(rax, reinterpret_cast<uintptr_t>(handler));
    jmp(rax);
  }
};

} // namespace

EntryStubs generateEntryStubs(runtime::CodeCache& cache) { return InterpreterStubs(cache).entries; }

} // namespace hunch::interpreter
