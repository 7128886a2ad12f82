#pragma once

#include "optimizer/build/Scope.h"
#include "optimizer/build/calls/InliningPolicy.h"

namespace hunch::optimizer {

/// Translates a call whose target is known: into a constant, an intrinsic, the target's own code, or else a call.
class Inliner {
public:
  explicit Inliner(Scope& scope) : scope_(scope) {}

  /// Returns the result, if there is one and the path goes on. `share` is the part of this instruction's calls that go
  /// to `target`.
  ir::Node* call(runtime::Method& target, Nodes arguments, double share = 1);

private:
  /// What takes the place of the call without its bytecode. Nothing if there is no such thing.
  std::optional<ir::Node*> substitute(runtime::Method& target, llvm::MutableArrayRef<ir::Node*> arguments);
  runtime::MethodVersion& chooseVersion(runtime::Method& target, Nodes arguments) const;
  InliningVerdict decide(runtime::MethodVersion& target, Nodes arguments, const CallSiteFacts& site) const;
  CallSiteFacts describe(const runtime::MethodVersion& target, Nodes arguments, double share) const;
  ir::Node* inlineBody(runtime::MethodVersion& target, Nodes arguments, double frequency);

  Scope& scope_;
};

} // namespace hunch::optimizer
