#include "baseline/x86_64/instructions/Calls.h"

#include "baseline/x86_64/Profiler.h"
#include "baseline/x86_64/RuntimeCalls.h"
#include "baseline/x86_64/instructions/Inliner.h"
#include "baseline/x86_64/instructions/MemoryAccess.h"
#include "baseline/x86_64/instructions/Objects.h"
#include "bytecode/ClassFile.h"

#include "baseline/x86_64/Frames.h"
#include "runtime/TailCalls.h"
#include <llvm/ADT/SmallVector.h>

namespace hunch::baseline {

void Calls::compileCall() {
  const runtime::ResolvedCall* call = unit.links.callAt(unit.scope->method, unit.instruction().bci);
  if (!call) return exits.exitAlways(ExitKind::Unlinked);
  const Opcode opcode = unit.instruction().opcode;
  const bool hasReceiver = opcode != Opcode::Invokestatic && opcode != Opcode::Invokedynamic;
  Method& target = *call->method;
  const size_t first = frame.height() - target.argumentSlots + (call->appendix ? 1 : 0);

  if (call->dispatch == runtime::Dispatch::Static) MemoryAccess(unit).checkInitialized(*target.holder);
  const Reg64 receiver = hasReceiver ? MemoryAccess(unit).nonNullAt(frame.height() - first) : rax;
  if (hasReceiver && opcode != Opcode::Invokespecial)
    Profiler(unit).recordType(receiver);
  else
    Profiler(unit).count();
  const bool dispatches = call->dispatches() && target.tableIndex >= 0;
  const bool usesInterfaceTable = dispatches && target.holder->isInterface();
  if (call->requiredInterface) {
    Objects(unit).testSubtype(receiver, *call->requiredInterface);
    exits.exitIf(Condition::NotEqual);
  }
  if (!usesInterfaceTable && !call->appendix && Inliner(unit).replaceCall(target, dispatches)) return;
  if (exits.refuseInInlinedMethod()) return;

  if (SequenceEmitter emitter = unit.emitter(); dispatches)
    codegen::selectMethod(emitter, codegen::classOf(referenceIn(frame.generalAt(frame.height() - first))), target);
  const bool isSelected = Profiler(unit).selectForContext(dispatches ? nullptr : &target) || dispatches;
  if (call->appendix) {
    const Reg64 appendix = frame.newGeneral();
    masm.mov(appendix, reinterpret_cast<uintptr_t>(call->appendix.address()));
    masm.mov(appendix, qword[appendix]);
    frame.pushRegister(appendix);
  }
  frame.saveStack(first);
  passArguments(target, first);
  if (call->appendix) frame.drop(1);
  isSelected ? masm.mov(r12, rax) : masm.mov(r12d, addressOf(&target));
  if (runtime::isTailCall(unit.root.method, unit.instruction().bci, &target))
    return Frames(unit).leaveBy([&] { masm.jmp(qword[r12 + offsetof(MethodVersion, compiledEntry)]); });
  masm.call(qword[r12 + offsetof(MethodVersion, compiledEntry)]);
  RuntimeCalls(unit).recordCall(first, frame.height() - first);
  frame.drop(frame.height() - first);
  frame.state.forgetRegisters(kAllRegisters);
  // The target of a signature-polymorphic call has erased types.
  const std::string_view descriptor = unit.root.method.revision->file->pool.descriptorOf(unit.instruction().operand);
  frame.pushResult(bytecode::basicTypeOf(bytecode::resultDescriptorOf(descriptor)));
}

/// Moves the operands from index `first` on to where MethodVersion::compiledEntry takes them. Keeps rax.
void Calls::passArguments(const Method& target, size_t first) {
  const auto indexOf = [&](size_t argument) { return first + target.slotOfArgument[argument]; };
  for (size_t i = runtime::kRegisterArguments; i < target.argumentCount; ++i) {
    frame.loadOperand(registerOf(rdx), indexOf(i));
    masm.mov(masm.threadField(offsetof(ThreadRegisters, compiledArguments) + (i * sizeof(runtime::Value))), rdx);
  }
  struct Move {
    Register target;
    Register source;
  };
  const size_t inRegisters = std::min<size_t>(target.argumentCount, runtime::kRegisterArguments);
  llvm::SmallVector<Move, runtime::kRegisterArguments> moves;
  for (size_t i = 0; i < inRegisters; ++i)
    if (const Operand& operand = frame.state.stack[indexOf(i)]; operand.isInRegister())
      moves.push_back({kArgumentRegisters[i], operand.reg});
  while (!moves.empty()) {
    auto* ready = std::ranges::find_if(moves, [&](const Move& move) {
      return move.target == move.source || std::ranges::find(moves, move.target, &Move::source) == moves.end();
    });
    if (ready == moves.end()) {
      // Only cycles are left. Setting one value aside opens its cycle.
      const Register blocked = moves.front().target;
      frame.moveRegister(registerOf(xmm0), blocked);
      for (Move& move : moves)
        if (move.source == blocked) move.source = registerOf(xmm0);
      continue;
    }
    frame.moveRegister(ready->target, ready->source);
    moves.erase(ready);
  }
  for (size_t i = 0; i < inRegisters; ++i)
    if (!frame.state.stack[indexOf(i)].isInRegister()) frame.loadOperand(kArgumentRegisters[i], indexOf(i));
}

} // namespace hunch::baseline
