#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// Appends calls that may throw, each with its state and its way to the handlers.
class CallEmitter {
public:
  explicit CallEmitter(Scope& scope) : scope_(scope) {}

  /// For the current instruction, which is an invoke. `target` computes the version to call. A tail call
  /// that replaces the whole frame ends the path, and gives null.
  ir::Node* invoke(ir::Node* target, Nodes arguments);
  ir::Node* invoke(const runtime::MethodVersion& target, Nodes arguments) {
    return invoke(scope_.graph.symbolOf(target), arguments);
  }

  /// After a deoptimization in it, the interpreter starts the instruction again.
  ir::Node* callRuntime(const runtime::SlowPath& slowPath, ir::Type result, Nodes arguments);
  /// As callRuntime, with the method and the bci as the first arguments.
  ir::Node* callLinker(const runtime::SlowPath& slowPath, ir::Type result, Nodes arguments = {});

  /// For any other node that may throw.
  ir::Node* emitThrowing(ir::Node* node, runtime::ResumeMode mode);

private:
  Scope& scope_;
};

} // namespace hunch::optimizer
