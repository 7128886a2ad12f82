#include "baseline/x86_64/instructions/Monitors.h"

#include "baseline/x86_64/instructions/MemoryAccess.h"

namespace hunch::baseline {

void Monitors::compileMonitor(bool enters) {
  if (exits.refuseInInlinedMethod()) return;
  const Reg64 object = MemoryAccess(unit).nonNullAt(1);
  enters ? enterMonitor(object, [&] { return exits.exitLabel(); }) : exitMonitor(object);
  frame.drop(1);
}

/// Sets the zero flag if the helper failed. Keeps `object`, which the state need not know of.
void Monitors::callMonitorHelper(const runtime::SlowPath& helper, const Reg64& object) {
  frame.aroundCall([&] {
    masm.push(object);
    masm.push(object);
    masm.mov(rsi, object);
    masm.mov(rdi, masm.threadField(offsetof(ThreadRegisters, self)));
    masm.mov(rax, reinterpret_cast<uintptr_t>(helper.function));
    masm.call(rax);
    masm.pop(object);
    masm.pop(object);
  });
  masm.test(eax, eax);
}

void Monitors::enterMonitor(const Reg64& object, llvm::function_ref<Label()> failure) {
  const Label done = masm.newLabel();
  const Label slow = masm.outOfLine(done, [&] {
    callMonitorHelper(runtime::kTryEnterMonitor, object);
    masm.jump(Condition::Equal, failure());
  });
  SequenceEmitter emitter = unit.emitter();
  codegen::lock(emitter, referenceIn(object), slow);
  masm.bind(done);
}

void Monitors::exitMonitor(const Reg64& object) {
  const Label done = masm.newLabel();
  const Label slow = masm.outOfLine(done, [&] {
    callMonitorHelper(runtime::kTryExitMonitor, object);
    exits.exitIf(Condition::Equal);
  });
  SequenceEmitter emitter = unit.emitter();
  codegen::unlock(emitter, referenceIn(object), slow);
  masm.bind(done);
}

} // namespace hunch::baseline
