#include "baseline/Compiler.h"
#include "profile/Counters.h"
#include "runtime/Engine.h"
#include "runtime/x86_64/StubAssembler.h"

#include "support/Flags.h"
#include <ranges>

namespace hunch::baseline {

namespace {

using profile::TypeCounts;

class RoutineAssembler : runtime::StubAssembler {
public:
  RoutineAssembler(runtime::CodeCache& cache, unsigned typeRows) : StubAssembler(cache, 896) {
    emitRecordType(typeRows);
    emitCallPureLeaf();
  }

  Routines routines;

private:
  void emitRecordType(unsigned rows) {
    routines.recordType = beginStub();
    for (unsigned row = 0; row < rows; ++row) {
      Xbyak::Label found;
      Xbyak::Label taken;
      const Xbyak::Address type = dword[rcx + TypeCounts::offsetOfClass(row)];
      mov(edx, type);
      cmp(edx, eax);
      je(found);
      test(edx, edx);
      jnz(taken);
      mov(type, eax);
      L(found);
      inc(qword[rcx + TypeCounts::offsetOfCount(row)]);
      ret();
      L(taken);
    }
    inc(qword[rcx + offsetof(TypeCounts, others)]);
    ret();
  }

  void emitCallPureLeaf() {
    constexpr int kSavedVectors = 16;
    constexpr int kVectorBytes = (kSavedVectors + 1) * 8; // One more aligns the stack.
    routines.callPureLeaf = beginStub();
    const Xbyak::Reg64 saved[] = {rsi, rdi, r8, r9, r10, r11};
    for (const Xbyak::Reg64& reg : saved) push(reg);
    sub(rsp, kVectorBytes);
    for (int i = 0; i < kSavedVectors; ++i) movsd(ptr[rsp + i * 8], Xbyak::Xmm(i));
    mov(rdi, threadField(offsetof(runtime::ThreadRegisters, self)));
    mov(rsi, rcx);
    call(rax);
    for (int i = 0; i < kSavedVectors; ++i) movsd(Xbyak::Xmm(i), ptr[rsp + i * 8]);
    add(rsp, kVectorBytes);
    for (const Xbyak::Reg64& reg : std::views::reverse(saved)) pop(reg);
    ret();
  }
};

} // namespace

Routines generateRoutines(runtime::Engine& engine, const void* interpretCall) {
  Routines routines = RoutineAssembler(engine.codeCache(), engine.flags().TypeProfileWidth).routines;
  routines.interpretCall = interpretCall;
  return routines;
}

} // namespace hunch::baseline
