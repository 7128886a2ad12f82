#include "baseline/x86_64/Frames.h"

#include "baseline/x86_64/Edges.h"
#include "baseline/x86_64/Profiler.h"
#include "baseline/x86_64/instructions/Conversions.h"
#include "baseline/x86_64/instructions/Monitors.h"
#include "interpreter/Interpreter.h"

#include <llvm/Support/MathExtras.h>

namespace hunch::baseline {

namespace {

using runtime::InterpreterFrame;

/// Stands for the frame's size until inlining has settled it. It needs four bytes, as any size may.
constexpr int32_t kUnknownSize = 0x1000;
constexpr size_t kStackAlignment = 16;

} // namespace

Xbyak::Address Frames::lockedObject() {
  return qword[rbp - runtime::kInterpreterHeaderBytes + offsetof(InterpreterFrame, lockedObject)];
}

void Frames::resetStackPointer() {
  masm.lea(rsp, ptr[rbp - kUnknownSize]);
  unit.frameSizeUses.push_back(masm.getSize());
}

void Frames::patchFrameSize() {
  const size_t slots = unit.root.body.code.maxLocals + frame.greatestHeight;
  const size_t needed = runtime::kInterpreterHeaderBytes + (slots * sizeof(runtime::Value));
  const size_t bytes =
      std::max<size_t>(llvm::alignTo(needed, kStackAlignment), unit.root.version.interpreterFrameBytes);
  for (const size_t end : unit.frameSizeUses)
    masm.rewrite(end - sizeof(int32_t), static_cast<uint32_t>(-bytes), sizeof(int32_t));
}

void Frames::compilePrologue() {
  Method& method = unit.root.method;
  // The interpreter takes the whole call if the stack is short, a safepoint is due or the counter must be reported.
  unit.noteOrigin(false);
  const Label interpret = masm.newLabel();
  const Label report = masm.newLabel();
  {
    const Assembler::InSection cold(masm, Section::Cold);
    masm.bind(report);
    Profiler(unit).askForReport(false);
    masm.bind(interpret);
    masm.mov(r12d, addressOf(&unit.root.version));
    masm.jumpOutside(unit.routines.interpretCall);
  }
  masm.lea(rax, ptr[rsp - kUnknownSize]);
  unit.frameSizeUses.push_back(masm.getSize());
  masm.cmp(rax, masm.threadField(offsetof(ThreadRegisters, pollLimit)));
  masm.jump(Condition::Below, interpret);
  Profiler(unit).tick(false, [&] { return report; });
  masm.push(rbp);
  masm.mov(rbp, rsp);
  unit.noteOrigin();
  resetStackPointer();

  if (!method.isStatic()) frame.state.nonNullLocals = FrameState::bitOf(0);
  for (size_t i = 0; i < method.argumentCount; ++i) {
    const bool isInRegister = i < runtime::kRegisterArguments;
    const Register reg = isInRegister ? kArgumentRegisters[i] : registerOf(rax);
    if (!isInRegister)
      masm.mov(rax, masm.threadField(offsetof(ThreadRegisters, compiledArguments) + (i * sizeof(runtime::Value))));
    masm.mov(frame.localSlot(method.slotOfArgument[i]), Reg64(reg));
    if (kGeneralRegisters & only(reg)) frame.state.cacheLocal(method.slotOfArgument[i], reg);
  }

  if (!method.flags.isSynchronized()) return;
  const Reg64 object = method.isStatic() ? frame.newGeneral() : Reg64(frame.cacheLocal(0, kGeneralRegisters));
  if (method.isStatic()) {
    masm.mov(object, reinterpret_cast<uintptr_t>(method.holder->mirrorRoot.address()));
    masm.mov(object, qword[object]);
  }
  Monitors(unit).enterMonitor(object, [&] {
    masm.mov(lockedObject(), 0);
    return exits.exitAt(interpreter::positionOf(unit.root.version, 0, runtime::ResumeMode::AtEntry), 0, ExitKind::Rare);
  });
  masm.mov(lockedObject(), object);
}

void Frames::compileReturn() {
  const BasicType type = unit.scope->method.resultType;
  const unsigned slots = slotCount(type);
  Conversions(unit).narrowTop(type);
  if (unit.isInlining()) {
    const Operand result = slots == 0 ? Operand() : frame.copyOf(frame.height() - slots, registersFor(type));
    frame.drop(frame.height() - unit.scope->firstLocal);
    if (slots != 0) frame.pushOperand(result, slots);
    return Edges(unit).goTo(unit.scope->continuation);
  }
  if (unit.root.method.flags.isSynchronized()) {
    const Reg64 object = frame.newGeneral();
    masm.mov(object, lockedObject());
    Monitors(unit).exitMonitor(object);
  }
  if (slots != 0) frame.loadOperand(registerOf(rax), frame.height() - slots);
  leaveBy([&] { masm.ret(); });
}

void Frames::leaveBy(llvm::function_ref<void()> emitJump) {
  masm.leave();
  unit.noteOrigin(false);
  emitJump();
  unit.noteOrigin();
  unit.isReachable = false;
}

} // namespace hunch::baseline
