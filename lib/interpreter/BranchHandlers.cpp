#include "interpreter/Handlers.h"
#include "interpreter/Transitions.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Executor.h"
#include "runtime/code/CompiledCode.h"
#include "support/Flags.h"

#include "runtime/guests/DispatchLoops.h"
#include <functional>

namespace hunch::interpreter {

namespace {

constexpr uint64_t kTurnsBetweenExits = 4096;

/// Lays out the frame as OSR code reads it: the slots in order, then the locked object.
Value* saveForOsr(Value* sp, Frame* frame, Thread* thread) {
  std::vector<Value>& buffer = thread->transferBuffer;
  buffer.clear();
  for (Value* slot = frame->slot(0); slot != sp; --slot) buffer.push_back(*slot);
  buffer.emplace_back(frame->lockedObject);
  return buffer.data();
}

/// Goes on at the loop head `pc`, in baseline code if there is any.
__attribute__((noinline)) HUNCH_HANDLER(continueLoop) {
  const runtime::CompiledCode* code = frame->version->baselineCode.load(std::memory_order_acquire);
  const void* entry = code && thread->engine().flags().UseOnStackReplacement ? code->loopEntryAt(pc->bci) : nullptr;
  if (!entry) HUNCH_DISPATCH();
  pc = static_cast<Cell*>(const_cast<void*>(entry));
  HUNCH_GOTO(enterBaseline);
}

/// Arrives at the loop head `pc`.
HUNCH_HANDLER(takeBackEdge) {
  if (profileOf(frame).backEdges.tick() || thread->shouldPoll()) HUNCH_GOTO(reportBackEdge);
  if (frame->version->baselineCode.load(std::memory_order_relaxed)) HUNCH_GOTO(continueLoop);
  HUNCH_DISPATCH();
}

template <bool IsBackward>
HUNCH_HANDLER(jump) {
  pc = pc->target;
  if constexpr (IsBackward) HUNCH_GOTO(takeBackEdge);
  HUNCH_DISPATCH();
}

/// Compares two operands, or one with zero.
template <class T, int Operands, class Compare, bool IsBackward>
HUNCH_HANDLER(branch) {
  const auto left = static_cast<T>(sp[Operands].bits());
  const T right = Operands == 2 ? static_cast<T>(sp[1].bits()) : 0;
  sp += Operands;
  auto& counts = countersOf<profile::BranchCounts>(pc, frame);
  if (Compare()(left, right)) {
    ++counts.taken;
    HUNCH_GOTO(jump<IsBackward>);
  }
  ++counts.notTaken;
  HUNCH_NEXT();
}

HUNCH_HANDLER(switchOn) {
  ++sp;
  const uint32_t index = pc->cases->table.indexOf(sp->asInt());
  ++(&countersOf<profile::Count>(pc, frame))[index].value;
  const Cell* origin = pc;
  pc = pc->cases->targets[index];
  if (pc <= origin) HUNCH_GOTO(takeBackEdge);
  HUNCH_DISPATCH();
}

template <bool IsBackward>
Handler select(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
  case Ifeq: return branch<int32_t, 1, std::equal_to<>, IsBackward>;
  case Ifne: return branch<int32_t, 1, std::not_equal_to<>, IsBackward>;
  case Iflt: return branch<int32_t, 1, std::less<>, IsBackward>;
  case Ifge: return branch<int32_t, 1, std::greater_equal<>, IsBackward>;
  case Ifgt: return branch<int32_t, 1, std::greater<>, IsBackward>;
  case Ifle: return branch<int32_t, 1, std::less_equal<>, IsBackward>;
  case IfIcmpeq: return branch<int32_t, 2, std::equal_to<>, IsBackward>;
  case IfIcmpne: return branch<int32_t, 2, std::not_equal_to<>, IsBackward>;
  case IfIcmplt: return branch<int32_t, 2, std::less<>, IsBackward>;
  case IfIcmpge: return branch<int32_t, 2, std::greater_equal<>, IsBackward>;
  case IfIcmpgt: return branch<int32_t, 2, std::greater<>, IsBackward>;
  case IfIcmple: return branch<int32_t, 2, std::less_equal<>, IsBackward>;
  case IfAcmpeq: return branch<uintptr_t, 2, std::equal_to<>, IsBackward>;
  case IfAcmpne: return branch<uintptr_t, 2, std::not_equal_to<>, IsBackward>;
  case Ifnull: return branch<uintptr_t, 1, std::equal_to<>, IsBackward>;
  case Ifnonnull: return branch<uintptr_t, 1, std::not_equal_to<>, IsBackward>;
  case Goto: return jump<IsBackward>;
  case Tableswitch:
  case Lookupswitch: return switchOn;
  default: return nullptr;
  }
}

} // namespace

HUNCH_SLOW_HANDLER(reportBackEdge) {
  if (!runtime::pollOrThrow(enterVm(pc, frame, thread))) HUNCH_GOTO(throwPending);
  const profile::HeatCounter& backEdges = profileOf(frame).backEdges;
  if (backEdges.count < backEdges.reportAt) HUNCH_GOTO(continueLoop);

  if (frame->version->role == MethodVersion::Role::Cold && leaveColdVersion(frame, pc->bci)) HUNCH_GOTO(continueLoop);
  if (frame->version->followsGuest() && std::ranges::binary_search(frame->method().dispatchLoops->heads, pc->bci)) {
    // The report is left to the guest's own next jump back. Other frames need not leave baseline code for it too.
    profile::HeatCounter& unprofiled = profileOf(frame).unprofiledBackEdges;
    if (unprofiled.count >= unprofiled.reportAt) unprofiled.reportAfter(kTurnsBetweenExits);
    HUNCH_DISPATCH();
  }
  frame->version = &frame->version->whole();
  const runtime::CompiledCode* code = thread->engine().executor().reportBackEdges(*thread, *frame->version, pc->bci);
  if (!code) HUNCH_GOTO(continueLoop);
  pc = reinterpret_cast<Cell*>(const_cast<runtime::CompiledCode*>(code));
  HUNCH_GOTO(enterLoopCode);
}

HUNCH_SLOW_HANDLER(enterLoopCode) {
  const auto& code = *reinterpret_cast<const runtime::CompiledCode*>(pc);
  sp = saveForOsr(sp, frame, thread);
  pc = reinterpret_cast<Cell*>(frame->version);
  frame = static_cast<Frame*>(const_cast<void*>(code.entry));
  HUNCH_GOTO(replaceFrame);
}

HUNCH_HANDLER(resumeUnlinked) {
  runtime::CompiledCode* code = frame->version->baselineCode.load(std::memory_order_acquire);
  if (code && code->unlinkedExitsLeft.fetch_sub(1, std::memory_order_relaxed) == 1)
    thread->engine().executor().reportUnlinkedExits(enterVm(pc, frame, thread), *frame->version, pc->bci);
  HUNCH_DISPATCH();
}

Handler branchHandlerFor(Opcode opcode, bool isBackward) {
  return isBackward ? select<true>(opcode) : select<false>(opcode);
}

} // namespace hunch::interpreter
