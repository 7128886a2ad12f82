#include "optimizer/build/Exceptions.h"

#include "optimizer/build/Bets.h"
#include "optimizer/build/instructions/Monitors.h"

namespace hunch::optimizer {

using namespace ir;
using bytecode::ExceptionHandler;
using runtime::ExceptionMode;

namespace {

auto handlersInForce(const Scope& scope) {
  return llvm::make_filter_range(scope.body.code.handlers,
                                 [bci = scope.bci()](const auto& handler) { return handler.covers(bci); });
}

} // namespace

bool Exceptions::areHandled() const {
  for (const Scope* scope = &scope_; scope; scope = scope->caller)
    if (scope->frame.lockedObject || !handlersInForce(*scope).empty()) return true;
  return false;
}

bool Exceptions::areIgnored(const runtime::Class& type) const {
  for (const Scope* scope = &scope_; scope; scope = scope->caller) {
    for (const ExceptionHandler& handler : handlersInForce(*scope)) {
      const runtime::Class* caught =
          handler.catchType == 0 ? &type : scope->view.links.classAt(scope->method, handler.catchType);
      if (!caught) return false;
      if (!type.isSubtypeOf(*caught)) continue;
      const bytecode::Instruction first = bytecode::decode(scope->body.code.bytes, handler.handler);
      return first.opcode == bytecode::Opcode::Pop ||
             (first.opcode == bytecode::Opcode::Astore &&
              !scope->body.flow().liveLocalsAt(first.next()).test(first.operand));
    }
  }
  return false;
}

bool Exceptions::catchAccessFaults() const {
  // Throwable is left out, since every try-with-resources names it.
  constexpr std::string_view kNames[] = {"java/lang/InternalError", "java/lang/VirtualMachineError", "java/lang/Error"};
  for (const Scope* scope = &scope_; scope; scope = scope->caller)
    for (const ExceptionHandler& handler : handlersInForce(*scope))
      if (handler.catchType != 0 && llvm::is_contained(kNames, scope->pool().className(handler.catchType))) return true;
  return false;
}

void Exceptions::route(Node* call) {
  if (!areHandled()) return;
  if (Bets bets(scope_); bets.allows(SpeculationKind::NoException)) {
    call->onException = ExceptionMode::Deoptimize;
    call->speculation = bets.record(SpeculationKind::NoException);
    return;
  }
  Builder& builder = scope_.builder;
  call->onException = ExceptionMode::Catch;
  Block* returned = builder.branch({builder.emit(Op::Threw, Type::Bool, {call})}, 1, 1000);
  dispatch(takePending());
  builder.block = returned;
}

Node* Exceptions::takePending() {
  Node* exception = scope_.builder.emit(Op::Catch, Type::Ref);
  exception->stamp.isNonNull = true;
  return exception;
}

void Exceptions::dispatch(Node* exception) {
  Builder& builder = scope_.builder;
  for (const ExceptionHandler& handler : handlersInForce(scope_)) {
    if (handler.catchType == 0) return enterHandler(handler.handler, exception);
    runtime::Class* type = scope_.view.links.classAt(scope_.method, handler.catchType);
    if (!type) return dispatchThroughRuntime(exception);
    const Test matches = builder.isInstance(exception, *type);
    if (matches.isKnown(true)) return enterHandler(handler.handler, exception);
    if (matches.isKnown(false)) continue;
    Block* other = builder.branch(matches, 1, 1);
    enterHandler(handler.handler, builder.refine(exception, {type, type->isLeaf(), true}));
    builder.block = other;
  }
  scope_.unwinding.push_back(leave(builder, {exception}));
}

/// For a handler whose class has not been resolved.
void Exceptions::dispatchThroughRuntime(Node* exception) {
  Builder& builder = scope_.builder;
  Graph& graph = scope_.graph;
  AbstractFrame& frame = scope_.frame;
  Node* bci = graph.intConstant(static_cast<int32_t>(scope_.bci()));
  Node* found = builder.emit(Op::CallRuntime, Type::Int, {graph.symbolOf(scope_.method), bci, exception},
                             Helper{&runtime::kFindHandler});
  found->state = frame.newState(frame.liveLocals(scope_.bci()), frame.lockedObject, runtime::ResumeMode::AfterCall);
  found->onException = ExceptionMode::Catch;
  exception = takePending();
  for (const ExceptionHandler& handler : handlersInForce(scope_)) {
    Node* target = graph.intConstant(static_cast<int32_t>(handler.handler));
    Block* other = builder.branch(builder.compare(Op::Equal, found, target), 1, 1);
    enterHandler(handler.handler, exception);
    builder.block = other;
  }
  scope_.unwinding.push_back(leave(builder, {exception}));
}

void Exceptions::enterHandler(uint32_t bci, Node* exception) {
  Slots slots = scope_.frame.liveLocals(bci);
  slots.push_back(exception);
  scope_.blocks.jumpTo(bci, std::move(slots));
}

Node* Exceptions::mergeUnwinding() {
  if (scope_.unwinding.empty()) return nullptr;
  Node* exception = merge(scope_.builder, std::move(scope_.unwinding))[0];
  unlockForMethod(scope_);
  return exception;
}

} // namespace hunch::optimizer
