#include "baseline/Compiler.h"
#include "profile/Counters.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/x86_64/StubAssembler.h"

#include <ranges>

namespace hunch::baseline {

namespace {

using profile::TypeCounts;
using runtime::Class;
using runtime::InterfaceEntry;

int32_t isNotSubtype(const Class& type, const Class& other) { return type.isSubtypeOf(other) ? 0 : 1; }

class RoutineAssembler : runtime::StubAssembler {
public:
  explicit RoutineAssembler(runtime::CodeCache& cache) : StubAssembler(cache, 768) {
    emitRecordType();
    emitFindInterface();
    emitTestSubtype();
  }

  Routines routines;

private:
  void emitRecordType() {
    routines.recordType = beginStub();
    for (size_t row = 0; row < TypeCounts::kRows; ++row) {
      Xbyak::Label found;
      Xbyak::Label taken;
      const Xbyak::Address type = dword[rcx + offsetof(TypeCounts, classes) + (row * sizeof(uint32_t))];
      mov(edx, type);
      cmp(edx, eax);
      je(found);
      test(edx, edx);
      jnz(taken);
      mov(type, eax);
      L(found);
      inc(qword[rcx + offsetof(TypeCounts, counts) + (row * sizeof(uint64_t))]);
      ret();
      L(taken);
    }
    inc(qword[rcx + offsetof(TypeCounts, others)]);
    ret();
  }

  void emitFindInterface() {
    static_assert(sizeof(InterfaceEntry) == 16);
    Xbyak::Label probe;
    Xbyak::Label done;
    routines.findInterface = beginStub();
    push(rsi);
    mov(esi, dword[rcx + offsetof(Class, interfaceHash)]);
    L(probe);
    mov(edx, dword[rax + offsetof(Class, interfaceMask)]);
    and_(edx, esi);
    shl(edx, 4);
    add(rdx, ptr[rax + offsetof(Class, interfaceTable)]);
    cmp(ptr[rdx + offsetof(InterfaceEntry, interface)], rcx);
    je(done);
    inc(esi);
    cmp(qword[rdx + offsetof(InterfaceEntry, interface)], 0);
    jne(probe);
    test(ecx, ecx);
    L(done);
    pop(rsi);
    ret();
  }

  void emitTestSubtype() {
    constexpr int kSavedVectors = 16;
    Xbyak::Label outsideDisplay;
    routines.testSubtype = beginStub();
    mov(edx, dword[rcx + offsetof(Class, depth)]);
    cmp(edx, Class::kDisplaySize);
    jae(outsideDisplay);
    cmp(ptr[rax + rdx * 8 + offsetof(Class, display)], rcx);
    ret();

    L(outsideDisplay);
    test(word[rcx + offsetof(Class, flags)], bytecode::kAccInterface);
    jnz(routines.findInterface);
    // An odd number, which aligns the stack.
    const Xbyak::Reg64 saved[] = {rsi, rdi, r8, r9, r10, r11, rcx};
    for (const Xbyak::Reg64& reg : saved) push(reg);
    sub(rsp, kSavedVectors * 8);
    for (int i = 0; i < kSavedVectors; ++i) movsd(ptr[rsp + i * 8], Xbyak::Xmm(i));
    mov(edi, eax);
    mov(esi, ecx);
    mov(rax, reinterpret_cast<uintptr_t>(&isNotSubtype));
    call(rax);
    for (int i = 0; i < kSavedVectors; ++i) movsd(Xbyak::Xmm(i), ptr[rsp + i * 8]);
    add(rsp, kSavedVectors * 8);
    for (const Xbyak::Reg64& reg : std::views::reverse(saved)) pop(reg);
    test(eax, eax);
    ret();
  }
};

} // namespace

Routines generateRoutines(runtime::Engine& engine, const void* interpretCall) {
  Routines routines = RoutineAssembler(engine.codeCache()).routines;
  routines.interpretCall = interpretCall;
  return routines;
}

} // namespace hunch::baseline
