// A call needs no code for exceptions unless a handler or a lock is in force. Even then it has none until an exception
// has been seen there: the first one deoptimizes the frame, and the interpreter finds the handler.
#include "optimizer/build/MethodParser.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

using namespace ir;
using runtime::ExceptionMode;
using runtime::ResumeMode;

namespace {

auto handlersAt(const bytecode::Code& code, uint32_t bci) {
  return llvm::make_filter_range(code.handlers, [bci](const auto& handler) { return handler.covers(bci); });
}

} // namespace

bool MethodParser::handlesExceptions() const {
  return lockedObject_ || !handlersAt(code_, bci()).empty() || (caller_ && caller_->handlesExceptions());
}

bool MethodParser::ignoresException(const runtime::Class& type) const {
  for (const bytecode::ExceptionHandler& handler : handlersAt(code_, bci())) {
    const runtime::Class* caught =
        handler.catchType == 0 ? &type : runtime::peekClass(*method_.holder, handler.catchType);
    if (!caught) return false;
    if (!type.isSubtypeOf(*caught)) continue;
    const bytecode::Instruction first = bytecode::decode(code_.bytes, handler.handler);
    return first.opcode == bytecode::Opcode::Pop ||
           (first.opcode == bytecode::Opcode::Astore && !flow_.liveLocalsAt(first.next()).test(first.operand));
  }
  return caller_ && caller_->ignoresException(type);
}

Node* MethodParser::emitThrowing(Node* node, ResumeMode mode) {
  node->state = frameState(mode);
  routeExceptions(builder_.emit(node));
  return node;
}

void MethodParser::routeExceptions(Node* node) {
  if (!handlesExceptions()) return;
  if (mayBet(SpeculationKind::NoException)) {
    node->onException = ExceptionMode::Deoptimize;
    node->speculation = recordBet(SpeculationKind::NoException);
    return;
  }
  node->onException = ExceptionMode::Catch;
  Block* returned = builder_.branch({builder_.emit(Op::Threw, Type::Bool, {node})}, 1, 1000);
  dispatchException(catchException());
  builder_.block = returned;
}

Node* MethodParser::catchException() {
  Node* exception = builder_.emit(Op::Catch, Type::Ref);
  exception->stamp.isNonNull = true;
  return exception;
}

void MethodParser::dispatchException(Node* exception) {
  const auto isResolved = [&](const bytecode::ExceptionHandler& handler) {
    return handler.catchType == 0 || runtime::peekClass(*method_.holder, handler.catchType);
  };
  for (const bytecode::ExceptionHandler& handler : handlersAt(code_, bci())) {
    if (!isResolved(handler)) return dispatchThroughRuntime(exception);
    if (handler.catchType == 0) return enterHandler(handler.handler, exception);
    runtime::Class* type = runtime::peekClass(*method_.holder, handler.catchType);
    const Test matches = builder_.isInstance(exception, *type);
    if (matches.isKnown(true)) return enterHandler(handler.handler, exception);
    if (matches.isKnown(false)) continue;
    Block* other = builder_.branch(matches, 1, 1);
    enterHandler(handler.handler, builder_.refine(exception, {type, type->isLeaf(), true}));
    builder_.block = other;
  }
  unwinding_.push_back(leave({exception}));
}

void MethodParser::dispatchThroughRuntime(Node* exception) {
  Node* found = builder_.emit(Op::CallRuntime, Type::Int,
                              {graph_.address(&method_), graph_.intConstant(static_cast<int32_t>(bci())), exception},
                              &runtime::kFindHandler);
  found->state = newFrame(liveSlots(bci(), code_.maxLocals), lockedObject_, ResumeMode::AfterCall);
  found->onException = ExceptionMode::Catch;
  exception = catchException();
  for (const bytecode::ExceptionHandler& handler : handlersAt(code_, bci())) {
    Node* target = graph_.intConstant(static_cast<int32_t>(handler.handler));
    Block* other = builder_.branch(builder_.compare(Op::Equal, found, target), 1, 1);
    enterHandler(handler.handler, exception);
    builder_.block = other;
  }
  unwinding_.push_back(leave({exception}));
}

void MethodParser::enterHandler(uint32_t bci, Node* exception) {
  const size_t depth = std::exchange(depth_, code_.maxLocals);
  Node* bottom = slots_[depth_];
  push(exception);
  jumpTo(bci);
  slots_[code_.maxLocals] = bottom;
  depth_ = depth;
}

Node* MethodParser::mergeUnwinding() {
  if (unwinding_.empty()) return nullptr;
  Node* exception = merge(std::move(unwinding_))[0];
  if (lockedObject_) unlockForMethod();
  return exception;
}

} // namespace hunch::optimizer
