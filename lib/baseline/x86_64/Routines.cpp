#include "baseline/Compiler.h"
#include "profile/Counters.h"
#include "runtime/Engine.h"
#include "runtime/x86_64/StubAssembler.h"

#include <ranges>

namespace hunch::baseline {

namespace {

using profile::TypeCounts;

class RoutineAssembler : runtime::StubAssembler {
public:
  explicit RoutineAssembler(runtime::CodeCache& cache) : StubAssembler(cache, 768) {
    emitRecordType();
    emitCallPureLeaf();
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
  Routines routines = RoutineAssembler(engine.codeCache()).routines;
  routines.interpretCall = interpretCall;
  return routines;
}

} // namespace hunch::baseline
