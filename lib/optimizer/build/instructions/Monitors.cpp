#include "optimizer/build/instructions/Monitors.h"

#include "optimizer/build/Checks.h"
#include "optimizer/build/Exceptions.h"
#include "optimizer/build/calls/CallEmitter.h"

namespace hunch::optimizer {

using namespace ir;
using runtime::ResumeMode;

void parseMonitor(Scope& scope) {
  Node* object = Checks(scope).requireNonNull(scope.frame.pop());
  if (scope.instruction().opcode == bytecode::Opcode::Monitorenter)
    scope.builder.emit(Op::Lock, Type::Void, {object})->state = scope.frame.state(ResumeMode::AfterCall);
  else
    CallEmitter(scope).emitThrowing(scope.graph.newNode(Op::Unlock, Type::Void, {object}), ResumeMode::AfterCall);
}

void lockForMethod(Scope& scope, Nodes arguments) {
  const runtime::Method& method = scope.method;
  if (!method.flags.isSynchronized()) return;
  Node* object = method.isStatic() ? scope.view.constants.mirrorOf(*method.holder) : arguments[0];
  scope.frame.lockedObject = object;
  scope.builder.emit(Op::Lock, Type::Void, {object})->state = scope.frame.state(ResumeMode::Execute);
}

void unlockForMethod(Scope& scope) {
  if (!scope.frame.lockedObject) return;
  // This throws only if the method has released its own lock, and then the method's handlers no longer apply.
  Node* unlock = scope.builder.emit(Op::Unlock, Type::Void, {scope.frame.lockedObject});
  unlock->state = scope.frame.emptyState();
  if (scope.caller) Exceptions(*scope.caller).route(unlock);
}

} // namespace hunch::optimizer
