// The ways into and out of a frame.
#include "baseline/x86_64/MethodCompiler.h"
#include "interpreter/Interpreter.h"
#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"

#include <llvm/Support/MathExtras.h>

namespace hunch::baseline {

namespace {

using runtime::InterpreterFrame;

/// Stands for the frame's size until inlining has settled it. It needs four bytes, as any size may.
constexpr int32_t kUnknownSize = 0x1000;
constexpr size_t kStackAlignment = 16;

} // namespace

Xbyak::Address MethodCompiler::lockedObject() const {
  return qword[rbp - runtime::kInterpreterHeaderBytes + offsetof(InterpreterFrame, lockedObject)];
}

const runtime::Position& MethodCompiler::positionAt(uint32_t bci) const {
  return interpreter::positionOf(root_.version, bci, runtime::ResumeMode::Execute);
}

void MethodCompiler::resetStackPointer() {
  lea(rsp, ptr[rbp - kUnknownSize]);
  frameSizeUses_.push_back(getSize());
}

void MethodCompiler::patchFrameSize() {
  const size_t slots = root_.method.code()->maxLocals + greatestHeight_;
  const size_t needed = runtime::kInterpreterHeaderBytes + (slots * sizeof(runtime::Value));
  const size_t bytes = std::max<size_t>(llvm::alignTo(needed, kStackAlignment), root_.version.interpreterFrameBytes);
  for (const size_t end : frameSizeUses_)
    rewrite(end - sizeof(int32_t), static_cast<uint32_t>(-bytes), sizeof(int32_t));
}

void MethodCompiler::compilePrologue() {
  Method& method = root_.method;
  // The interpreter takes the whole call if the stack is short, a safepoint is due or the counter must be reported.
  const Label interpret = newLabel();
  const Label report = newLabel();
  {
    const InSection cold(*this, Section::Cold);
    bind(report);
    askForReport(false);
    bind(interpret);
    mov(r12d, addressOf(&root_.version));
    jumpOutside(routines_.interpretCall);
  }
  lea(rax, ptr[rsp - kUnknownSize]);
  frameSizeUses_.push_back(getSize());
  cmp(rax, threadField(offsetof(ThreadRegisters, pollLimit)));
  jump(Condition::Below, interpret);
  tick(false, [&] { return report; });
  push(rbp);
  mov(rbp, rsp);
  resetStackPointer();

  if (!method.isStatic()) state_.nonNullLocals = FrameState::bitOf(0);
  for (size_t i = 0; i < method.argumentCount; ++i) {
    const bool isInRegister = i < runtime::kRegisterArguments;
    const Register reg = isInRegister ? kArgumentRegisters[i] : registerOf(rax);
    if (!isInRegister)
      mov(rax, threadField(offsetof(ThreadRegisters, compiledArguments) + (i * sizeof(runtime::Value))));
    mov(localSlot(method.slotOfArgument[i]), Reg64(reg));
    if (kGeneralRegisters & only(reg)) state_.cacheLocal(method.slotOfArgument[i], reg);
  }

  if (!method.flags.isSynchronized()) return;
  const Reg64 object = method.isStatic() ? newGeneral() : Reg64(cacheLocal(0, kGeneralRegisters));
  if (method.isStatic()) {
    mov(object, reinterpret_cast<uintptr_t>(method.holder->mirrorRoot.address()));
    mov(object, qword[object]);
  }
  enterMonitor(object, [&] {
    mov(lockedObject(), 0);
    return exitAt(interpreter::positionOf(root_.version, 0, runtime::ResumeMode::AtEntry), 0, ExitKind::Rare);
  });
  mov(lockedObject(), object);
}

void MethodCompiler::compileReturn() {
  const BasicType type = scope_->method.resultType;
  const unsigned slots = slotCount(type);
  narrowTop(type);
  if (isInlining()) {
    const Operand result = slots == 0 ? Operand() : copyOf(height() - slots, registersFor(type));
    drop(height() - scope_->firstLocal);
    if (slots != 0) pushOperand(result, slots);
    return goTo(scope_->continuation);
  }
  if (root_.method.flags.isSynchronized()) {
    const Reg64 object = newGeneral();
    mov(object, lockedObject());
    exitMonitor(object);
  }
  if (slots != 0) loadOperand(registerOf(rax), height() - slots);
  leave();
  ret();
  isReachable_ = false;
}

Label MethodCompiler::exitAt(const runtime::Position& position, size_t operands, ExitKind kind) {
  const std::span<const Operand> stack(state_.stack.data(), operands);
  if (latestExit_.position == &position && latestExit_.kind == kind && std::ranges::equal(latestExit_.operands, stack))
    return latestExit_.label;
  latestExit_ = {&position, kind, {stack.begin(), stack.end()}, newLabel()};

  const InSection exits(*this, Section::Exits);
  bind(latestExit_.label);
  for (size_t i = 0; i < operands; ++i)
    if (!stack[i].isSaved) storeOperand(stackSlot(i), stack[i]);
  mov(r12d, addressOf(&position));
  lea(r13, stackSlot(operands));
  std::optional<Label>& tail = exitTails_[static_cast<size_t>(kind)];
  if (!tail) tail = newLabel();
  jump(*tail);
  return latestExit_.label;
}

Label MethodCompiler::exitLabel(ExitKind kind) {
  if (isInlining() && hasEffect_) isAbandoned_ = true;
  return exitAt(positionAt(root_.instruction().bci), isInlining() ? inlinedCallHeight_ : height(), kind);
}

void MethodCompiler::exitAlways(ExitKind kind) {
  // Nothing would tell the caller's code when an inlined method's instruction has been linked.
  if (kind == ExitKind::Unlinked && refuseInInlinedMethod()) return;
  exitIf(Condition::Always, kind);
  isReachable_ = false;
}

void MethodCompiler::compileExitTails() {
  const InSection exits(*this, Section::Exits);
  for (size_t kind = 0; kind < exitTails_.size(); ++kind) {
    const std::optional<Label> tail = exitTails_[kind];
    if (!tail) continue;
    bind(*tail);
    if (static_cast<ExitKind>(kind) == ExitKind::BackEdge) askForReport(true);
    if (!root_.method.flags.isSynchronized()) mov(lockedObject(), 0);
    mov(r14d, addressOf(&root_.version));
    jumpOutside(engine_.codeCache().stubs().interpreterTakeOver[kind]);
  }
}

void MethodCompiler::recordCall(size_t firstStaleOperand) {
  result_.code->baselineCalls.push_back(
      {static_cast<uint32_t>(getSize()), static_cast<uint32_t>(root_.method.code()->maxLocals + firstStaleOperand),
       static_cast<uint32_t>(height() - firstStaleOperand), &positionAt(instruction().bci)});
}

} // namespace hunch::baseline
