#include "baseline/x86_64/RuntimeCalls.h"

namespace hunch::baseline {

void RuntimeCalls::callLeaf(const runtime::SlowPath& leaf, std::span<const BasicType> types) {
  // A leaf may take long, and a chain of returns has no poll. So if a safepoint is due, the interpreter makes this
  // call.
  if (leaf.effects != runtime::SlowPath::Effects::Pure && !(unit.isInlining() && unit.hasEffect)) {
    masm.cmp(masm.threadField(offsetof(ThreadRegisters, pollLimit)), 0);
    exits.exitIf(Condition::Less);
  }
  frame.saveStack(frame.height());
  frame.state.forgetRegisters(~kKeptByNativeCalls);
  size_t index = frame.height();
  for (const BasicType type : types) index -= slotCount(type);
  const Reg64 generals[] = {rsi, rdx, rcx, r8, r9, rax}; // The last goes on the stack.
  const auto isGeneral = [](BasicType type) { return registersFor(type) == kGeneralRegisters; };
  const bool usesStack = std::ranges::count_if(types, isGeneral) == std::ssize(generals);
  // Vectors go first, since loading a constant into one takes rdx.
  for (const RegisterSet kind : {kVectorRegisters, kGeneralRegisters}) {
    size_t used = 0;
    for (size_t next = index; const BasicType type : types) {
      if (registersFor(type) == kind)
        frame.loadOperand(kind == kVectorRegisters ? kFirstVector + used++ : registerOf(generals[used++]), next);
      next += slotCount(type);
    }
  }
  constexpr int kAlignedSlot = 16;
  if (usesStack) {
    masm.sub(rsp, kAlignedSlot);
    masm.mov(qword[rsp], rax);
  }
  masm.mov(rdi, masm.threadField(offsetof(ThreadRegisters, self)));
  masm.mov(rax, reinterpret_cast<uintptr_t>(leaf.function));
  masm.call(rax);
  if (usesStack) masm.add(rsp, kAlignedSlot);
  frame.unpinAll();
}

void RuntimeCalls::callRuntime(const runtime::SlowPath& path, size_t operands) {
  masm.mov(rdi, codegen::Symbol::of(path).address());
  masm.callOutside(reinterpret_cast<const void*>(unit.target.callRuntime.address()));
  recordCall(frame.height() - operands, 0);
}

void RuntimeCalls::recordCall(size_t first, size_t staleSlots) {
  unit.result.code->baselineCalls.push_back(
      {static_cast<uint32_t>(masm.getSize()), static_cast<uint32_t>(unit.root.body.code.maxLocals + first),
       static_cast<uint32_t>(staleSlots), &exits.positionAt(unit.instruction().bci)});
}

} // namespace hunch::baseline
