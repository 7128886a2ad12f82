// Instances, type tests, monitors and exceptions.
#include "interpreter/Handlers.h"
#include "interpreter/Interpreter.h"
#include "interpreter/Transitions.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"
#include "runtime/linking/Resolution.h"
#include "runtime/threads/Monitors.h"

namespace hunch::interpreter {

namespace {

HUNCH_HANDLER(newInstanceSlowly) {
  Object* object = runtime::newInstance(enterVm(pc, frame, thread), *pc->type);
  if (!object) HUNCH_GOTO(throwPending);
  *sp-- = object;
  HUNCH_NEXT();
}

HUNCH_HANDLER(newInstance) {
  const Class& type = *pc->type;
  auto* object = reinterpret_cast<Object*>(thread->buffer.tryAllocate(type.instanceSize));
  if (!object) HUNCH_GOTO(newInstanceSlowly);
  object->setHeader(heap::freshHeader(type));
  *sp-- = object;
  HUNCH_NEXT();
}

HUNCH_HANDLER(newInstanceUntilInitialized) {
  if (runtime::allocatesInline(*pc->type)) pc->quicken(newInstance);
  HUNCH_GOTO(newInstanceSlowly);
}

/// Records the object on top of the stack in the profile, and returns its class; null for null.
const Class* observeOperand(const Cell* pc, const Value* sp, Frame* frame) {
  const Object* object = sp[1].asObject();
  if (!object) {
    ++countersOf<profile::TypeCounts>(pc, frame).nulls;
    return nullptr;
  }
  recordType(pc, frame, runtime::classOf(object));
  return &runtime::classOf(object);
}

HUNCH_SLOW_HANDLER(throwClassCast) {
  runtime::throwClassCast(enterVmToThrow(pc, frame, thread, TrapReason::ClassCheck), runtime::classOf(sp[1].asObject()),
                          *pc->type);
  HUNCH_GOTO(throwPending);
}

HUNCH_HANDLER(checkCast) {
  const Class* actual = observeOperand(pc, sp, frame);
  if (actual && !actual->isSubtypeOf(*pc->type)) HUNCH_GOTO(throwClassCast);
  HUNCH_NEXT();
}

HUNCH_HANDLER(instanceOf) {
  const Class* actual = observeOperand(pc, sp, frame);
  sp[1] = int32_t{actual && actual->isSubtypeOf(*pc->type)};
  HUNCH_NEXT();
}

template <Handler Quick>
HUNCH_SLOW_HANDLER(resolveClass) {
  const int32_t index = instructionAt(pc, frame).operand;
  Class* type = runtime::resolveClass(enterVm(pc, frame, thread), *frame->method().revision, index);
  if (!type) HUNCH_GOTO(throwPending);
  pc->type = type;
  pc->quicken(Quick);
  HUNCH_GOTO(Quick);
}

/// A test of null does not resolve its class.
template <Handler Quick>
HUNCH_HANDLER(resolveUnlessNull) {
  if (!sp[1].asObject()) HUNCH_GOTO(Quick);
  HUNCH_GOTO(resolveClass<Quick>);
}

HUNCH_HANDLER(enterMonitor) {
  Object* object = (++sp)->asObject();
  if (!object) HUNCH_GOTO(throwNullPointer);
  if (!runtime::tryEnterMonitor(*thread, object)) HUNCH_GOTO(awaitMonitor);
  HUNCH_NEXT();
}

HUNCH_HANDLER(exitMonitor) {
  Object* object = (++sp)->asObject();
  if (!object) HUNCH_GOTO(throwNullPointer);
  if (!runtime::exitMonitor(enterVm(pc, frame, thread), object)) HUNCH_GOTO(throwPending);
  HUNCH_NEXT();
}

HUNCH_HANDLER(throwOperand) {
  Object* exception = sp[1].asObject();
  if (!exception) HUNCH_GOTO(throwNullPointer);
  thread->pendingException = exception;
  HUNCH_GOTO(throwPending);
}

} // namespace

HUNCH_SLOW_HANDLER(awaitMonitor) {
  if (Method* entry = thread->engine().monitorEntry()) {
    frame->position = pc;
    frame->sp = sp;
    pc = reinterpret_cast<Cell*>(&entry->main);
    HUNCH_GOTO(callMethod);
  }
  runtime::enterMonitor(enterVm(pc, frame, thread), sp->asObject());
  HUNCH_NEXT();
}

HUNCH_SLOW_HANDLER(throwNullPointer) {
  runtime::throwNullPointer(enterVmToThrow(pc, frame, thread, TrapReason::NullCheck));
  HUNCH_GOTO(throwPending);
}

__attribute__((noinline)) HUNCH_HANDLER(throwPending) {
  MethodVersion& version = *frame->version;
  enterVm(pc, frame, thread);
  if (version.body && pc != cellsOf(version)) {
    recordTrap(pc, frame, TrapReason::Unhandled);
    if (const int32_t handler = runtime::findHandler(*thread, frame->method(), pc->bci); handler >= 0) {
      // A handler can close a loop that has no backward branch.
      if (thread->shouldPoll()) thread->poll();
      sp = frame->slot(version.code().maxLocals);
      *sp-- = thread->takeException();
      pc = const_cast<Cell*>(static_cast<const Cell*>(&positionOf(version, handler, runtime::ResumeMode::Execute)));
      HUNCH_DISPATCH();
    }
  }
  if (frame->lockedObject && !runtime::tryExitMonitor(*thread, frame->lockedObject)) {
    thread->takeException();
    runtime::exitMonitor(*thread, frame->lockedObject);
  }
  frame = static_cast<Frame*>(const_cast<void*>(thread->engine().codeCache().stubs().throwToCaller));
  HUNCH_GOTO(replaceFrame);
}

HUNCH_HANDLER(resume) {
  if (thread->hasException()) HUNCH_GOTO(throwPending);
  HUNCH_DISPATCH();
}

Handler objectHandlerFor(Opcode opcode) {
  switch (opcode) {
  case Opcode::New: return resolveClass<newInstanceUntilInitialized>;
  case Opcode::Checkcast: return resolveUnlessNull<checkCast>;
  case Opcode::Instanceof: return resolveUnlessNull<instanceOf>;
  case Opcode::Monitorenter: return enterMonitor;
  case Opcode::Monitorexit: return exitMonitor;
  case Opcode::Athrow: return throwOperand;
  default: return nullptr;
  }
}

} // namespace hunch::interpreter
