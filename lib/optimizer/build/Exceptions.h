#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// The ways from a scope's current instruction to its handlers.
///
/// A call needs no code for exceptions unless a handler or a lock is in force. Even then it has none until an exception
/// has been seen there: the first one deoptimizes the frame, and the interpreter finds the handler.
class Exceptions {
public:
  explicit Exceptions(Scope& scope) : scope_(scope) {}

  /// Whether an exception here concerns a handler or a lock, in this method or in a caller.
  bool areHandled() const;
  /// Whether an exception of that class goes to a handler that never looks at it.
  bool areIgnored(const runtime::Class& type) const;
  /// Whether a handler names the error that a fault in a mapped file throws.
  bool catchAccessFaults() const;

  /// Gives the call that was just appended its way to the handlers, if it needs one.
  void route(ir::Node* call);
  /// Takes the exception that a call has left pending.
  ir::Node* takePending();
  /// Ends the path by sending the exception to a handler or out of the method.
  void dispatch(ir::Node* exception);
  /// Goes on where exceptions leave the method, with its lock released. Returns the exception, or null if none does.
  ir::Node* mergeUnwinding();

private:
  void dispatchThroughRuntime(ir::Node* exception);
  void enterHandler(uint32_t bci, ir::Node* exception);

  Scope& scope_;
};

} // namespace hunch::optimizer
