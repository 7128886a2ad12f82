// Calls, returns, and the start of each kind of method.
#include "interpreter/Handlers.h"
#include "interpreter/Transitions.h"
#include "profile/Contexts.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/Classes.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/threads/Monitors.h"
#include "support/Flags.h"

#include "runtime/TailCalls.h"
#include <utility>

namespace hunch::interpreter {

namespace {

using runtime::Dispatch;

/// As callMethod, but the callee takes the place of this frame.
HUNCH_HANDLER(tailCallMethod) {
  const auto& callee = *reinterpret_cast<const MethodVersion*>(pc);
  sp = saveArguments(sp, callee.method->argumentSlots, thread);
  frame = static_cast<Frame*>(const_cast<void*>(callee.interpretedEntry.load(std::memory_order_acquire)));
  HUNCH_GOTO(replaceFrame);
}

/// Calls the Method `callee`, whose address is that of its main version, with the arguments from `sp` down. `transfer`
/// is callMethod or tailCallMethod.
#define HUNCH_CALL(callee, transfer)                                                                                   \
  frame->position = pc;                                                                                                \
  frame->sp = sp;                                                                                                      \
  pc = reinterpret_cast<Cell*>(callee);                                                                                \
  if (profile::mayRunOwnVersion(*frame->version, *reinterpret_cast<Method*>(pc))) HUNCH_GOTO(callInContext<transfer>); \
  HUNCH_GOTO(transfer)

/// Takes the callee in `pc`, as callMethod does.
template <Handler Transfer>
HUNCH_SLOW_HANDLER(callInContext) {
  const auto* call = static_cast<const Cell*>(frame->position);
  profile::ContextLinks& links = (&countersOf<profile::ContextLinks>(call, frame))[-1];
  pc = reinterpret_cast<Cell*>(
      &profile::selectForContext(*frame->version, call->bci, *reinterpret_cast<Method*>(pc), links));
  HUNCH_GOTO(Transfer);
}

template <bool HasReceiver, Handler Transfer>
HUNCH_HANDLER(callExactly) {
  sp += pc->argumentSlots;
  if (HasReceiver && !sp->asObject()) HUNCH_GOTO(throwNullPointer);
  ++countersOf<profile::Count>(pc, frame).value;
  HUNCH_CALL(pc->method, Transfer);
}

/// An `invokevirtual`. Unless it dispatches, its method is final.
template <bool Dispatches, Handler Transfer>
HUNCH_HANDLER(callVirtual) {
  sp += pc->argumentSlots;
  if (!sp->asObject()) HUNCH_GOTO(throwNullPointer);
  const Class& receiver = runtime::classOf(sp->asObject());
  recordType(pc, frame, receiver);
  HUNCH_CALL(Dispatches ? receiver.vtable()[pc->number] : pc->method, Transfer);
}

HUNCH_SLOW_HANDLER(throwMissingInterface) {
  runtime::throwMissingInterface(enterVmToThrow(pc, frame, thread, TrapReason::ClassCheck),
                                 runtime::classOf(sp->asObject()), *pc->call->requiredInterface);
  HUNCH_GOTO(throwPending);
}

/// Any call with a receiver, as Cell::call describes it.
template <bool RecordsTypes, Handler Transfer>
HUNCH_HANDLER(callChecked) {
  const runtime::ResolvedCall& call = *pc->call;
  if (call.appendix) *sp = *call.appendix;
  sp += pc->argumentSlots;
  if (!sp->asObject()) HUNCH_GOTO(throwNullPointer);
  const Class& receiver = runtime::classOf(sp->asObject());
  if constexpr (RecordsTypes)
    recordType(pc, frame, receiver);
  else
    ++countersOf<profile::Count>(pc, frame).value;
  if (call.requiredInterface && !receiver.findInterface(*call.requiredInterface)) HUNCH_GOTO(throwMissingInterface);
  HUNCH_CALL(call.dispatches() ? receiver.select(*call.method) : call.method, Transfer);
}

template <Handler Transfer>
HUNCH_HANDLER(callDynamic) {
  if (pc->call->appendix) *sp = *pc->call->appendix;
  sp += pc->argumentSlots;
  ++countersOf<profile::Count>(pc, frame).value;
  HUNCH_CALL(pc->call->method, Transfer);
}

/// Sets the cell's operand, and returns the handler that goes with it.
template <Handler Transfer>
Handler linkCell(Cell& cell, Opcode opcode, const runtime::ResolvedCall& call) {
  if (opcode == Opcode::Invokestatic && !call.appendix) {
    cell.method = call.method;
    return callExactly<false, Transfer>;
  }
  if (call.appendix || call.requiredInterface || call.dispatch == Dispatch::Interface ||
      opcode == Opcode::Invokedynamic) {
    cell.call = &call;
    if (opcode == Opcode::Invokestatic || opcode == Opcode::Invokedynamic) return callDynamic<Transfer>;
    return opcode == Opcode::Invokespecial ? callChecked<false, Transfer> : callChecked<true, Transfer>;
  }
  if (call.dispatch == Dispatch::Virtual) {
    cell.number = call.method->tableIndex;
    return callVirtual<true, Transfer>;
  }
  cell.method = call.method;
  return opcode == Opcode::Invokespecial ? callExactly<true, Transfer> : callVirtual<false, Transfer>;
}

HUNCH_SLOW_HANDLER(resolveCall) {
  const runtime::ResolvedCall* call = runtime::resolveCall(enterVm(pc, frame, thread), frame->method(), pc->bci);
  if (!call) HUNCH_GOTO(throwPending);
  Class& holder = *call->method->holder;
  const bool needsInitialization = call->dispatch == Dispatch::Static;
  // A link that follows a name can be undone, even by the initializer, so the cell does not keep to it.
  Method* const followed = call->followedUnit ? call->method : nullptr;
  const bool isTail = runtime::isTailCall(frame->method(), pc->bci, call->method);
  if (needsInitialization && !runtime::ensureInitialized(*thread, holder)) HUNCH_GOTO(throwPending);
  if (followed) {
    pc->method = followed;
    Handler once = isTail ? callExactly<false, tailCallMethod> : callExactly<false, callMethod>;
    HUNCH_GOTO(once);
  }
  const auto link = isTail ? linkCell<tailCallMethod> : linkCell<callMethod>;
  Handler handler = primitiveHandlerFor(frame->method(), *call->method);
  if (!handler) handler = link(*pc, instructionAt(pc, frame).opcode, *call);
  if (!needsInitialization || holder.isInitialized()) pc->quicken(handler);
  HUNCH_GOTO(handler);
}

Object* objectToLock(Frame* frame) {
  const Method& method = frame->method();
  return frame->lockedObject = method.isStatic() ? method.holder->mirror() : frame->slot(0)->asObject();
}

HUNCH_HANDLER(lockForMethod) {
  if (runtime::tryEnterMonitor(*thread, objectToLock(frame))) {
    HUNCH_NEXT();
  }
  *sp = frame->lockedObject;
  HUNCH_GOTO(awaitMonitor);
}

/// Calls the version `pc` in place of this frame, whose body has not begun.
HUNCH_HANDLER(startAgain) {
  sp = frame->slot(0);
  HUNCH_GOTO(tailCallMethod);
}

HUNCH_HANDLER(startReplacement) {
  pc = reinterpret_cast<Cell*>(&frame->method().latest().main);
  HUNCH_GOTO(startAgain);
}

HUNCH_SLOW_HANDLER(startSlowly) {
  if (!runtime::pollOrThrow(enterVm(pc, frame, thread))) HUNCH_GOTO(throwPending);
  MethodVersion& version = *frame->version;
  profile::HeatCounter& invocations = profileOf(frame).invocations;
  if (invocations.count >= invocations.reportAt) {
    const void* entryBefore = version.compiledEntry.load(std::memory_order_relaxed);
    thread->engine().executor().reportInvocations(*thread, version);
    // If the thread waited for the compiler, this very call can use the result.
    const runtime::CompiledCode* code = version.compiledCode.load(std::memory_order_acquire);
    if (code && code->entry != entryBefore && !thread->engine().flags().BackgroundCompilation) {
      if (code->tier == 3) --invocations.count; // It counts the call again.
      pc = reinterpret_cast<Cell*>(&version);
      HUNCH_GOTO(startAgain);
    }
  }
  if (version.method->flags.isSynchronized()) HUNCH_GOTO(lockForMethod);
  HUNCH_NEXT();
}

template <bool IsSynchronized>
HUNCH_HANDLER(start) {
  frame->profile = frame->version->profile.load(std::memory_order_relaxed);
  sp = reinterpret_cast<Value*>(frame) + pc->local.slot;
  if (profileOf(frame).invocations.tick() || thread->shouldPoll()) HUNCH_GOTO(startSlowly);
  if constexpr (IsSynchronized) HUNCH_GOTO(lockForMethod);
  HUNCH_NEXT();
}

template <bool IsSynchronized>
HUNCH_HANDLER(startSpecialized) {
  if (frame->version->role == MethodVersion::Role::Main) HUNCH_GOTO(selectVersion);
  HUNCH_GOTO(start<IsSynchronized>);
}

template <BasicType Type, bool IsSynchronized>
HUNCH_HANDLER(returnValue) {
  if constexpr (IsSynchronized) {
    if (!runtime::exitMonitor(enterVm(pc, frame, thread), std::exchange(frame->lockedObject, nullptr)))
      HUNCH_GOTO(throwPending);
  }
  pc = reinterpret_cast<Cell*>(runtime::narrow(sp[bytecode::slotCount(Type)], Type).bits());
  HUNCH_GOTO(returnToCaller);
}

runtime::Arguments argumentsOf(Frame* frame) { return {frame->slot(0), frame->method().slotOfArgument}; }

HUNCH_HANDLER(runNative) {
  Method& method = frame->method();
  enterVm(pc, frame, thread);
  if (thread->shouldPoll() && !runtime::pollOrThrow(*thread)) HUNCH_GOTO(throwPending);
  runtime::NativeFunction function = method.native.load(std::memory_order_acquire);
  if (!function) {
    function = thread->engine().platform().bindNative(*thread, method);
    if (!function) HUNCH_GOTO(throwPending);
    method.native.store(function, std::memory_order_release);
  }
  if (method.flags.isSynchronized()) runtime::enterMonitor(*thread, objectToLock(frame));
  const Value result = function(*thread, method, argumentsOf(frame));
  if (thread->hasException()) HUNCH_GOTO(throwPending);
  if (frame->lockedObject && !runtime::exitMonitor(*thread, std::exchange(frame->lockedObject, nullptr)))
    HUNCH_GOTO(throwPending);
  pc = reinterpret_cast<Cell*>(result.bits());
  HUNCH_GOTO(returnToCaller);
}

HUNCH_HANDLER(runForwarder) {
  Method* target = frame->method().forward(enterVm(pc, frame, thread), frame->method(), argumentsOf(frame));
  if (!target) HUNCH_GOTO(throwPending);
  sp = frame->slot(0);
  frame->position = pc;
  frame->sp = sp;
  pc = reinterpret_cast<Cell*>(&target->main);
  HUNCH_GOTO(callMethod);
}

template <bool IsSynchronized>
Handler returnHandlerFor(BasicType type) {
  using enum BasicType;
  switch (type) {
  case Boolean: return returnValue<Boolean, IsSynchronized>;
  case Byte: return returnValue<Byte, IsSynchronized>;
  case Char: return returnValue<Char, IsSynchronized>;
  case Short: return returnValue<Short, IsSynchronized>;
  case Long:
  case Double: return returnValue<Long, IsSynchronized>;
  case Void: return returnValue<Void, IsSynchronized>;
  default: return returnValue<Reference, IsSynchronized>;
  }
}

} // namespace

Value* saveArguments(const Value* first, size_t slots, Thread* thread) {
  Value* firstSlot = &thread->interpreterArguments[Thread::kMaxArguments - 1];
  for (size_t i = 0; i < slots; ++i) *(firstSlot - i) = *(first - i);
  return firstSlot;
}

Handler prologueHandlerFor(const Method& method) {
  if (method.replacement) return startReplacement;
  if (!method.code()) return method.forward ? runForwarder : runNative;
  if (method.specializations) return method.flags.isSynchronized() ? startSpecialized<true> : startSpecialized<false>;
  return method.flags.isSynchronized() ? start<true> : start<false>;
}

Handler callHandlerFor(Opcode opcode, const Method& method) {
  if (bytecode::isInvoke(opcode)) return resolveCall;
  if (!bytecode::isReturn(opcode)) return nullptr;
  return method.flags.isSynchronized() ? returnHandlerFor<true>(method.resultType)
                                       : returnHandlerFor<false>(method.resultType);
}

} // namespace hunch::interpreter
