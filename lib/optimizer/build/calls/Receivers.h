#pragma once

#include "optimizer/build/Bets.h"

namespace hunch::optimizer {

/// Finds the targets of a call that dispatches: from the receiver's stamp, from the loaded classes, from an earlier
/// build of the graph, or from the profile.
class Receivers {
public:
  Receivers(Scope& scope, const runtime::ResolvedCall& resolved) : scope_(scope), resolved_(resolved) {}

  /// Returns the result, if there is one and the path goes on.
  ir::Node* call(Nodes arguments);

private:
  /// A way out of the call, which is taken if the receiver is of `type`, or with no type if it selects `target`.
  struct Case {
    runtime::Class* type;
    runtime::Method* target;
    uint64_t count;
  };
  struct Choice {
    llvm::SmallVector<Case, 4> cases;
    uint64_t total = 0;
    /// That there is no other case. Without this, the others take a virtual call.
    std::optional<SpeculationKind> bet;
    std::string evidence;
  };

  /// Null if the call would not link with such a receiver.
  runtime::Method* selectFor(const runtime::Class& receiver) const;
  /// Null unless the loaded classes leave one target. Checks and refines the receiver.
  runtime::Method* findOnlyTarget(ir::Node*& receiver);
  std::optional<Choice> chooseInferred() const;
  Choice chooseByProfile(const ir::Stamp& receiver) const;
  /// The profile may mix many callers, where a draft has seen only this one.
  std::optional<Choice> chooseSettled(ir::Node* receiver) const;
  ir::Node* callByCases(Nodes arguments, const Choice& choice);
  ir::Node* callVirtually(Nodes arguments);
  ir::Node* dispatch(ir::Node* receiver);

  Scope& scope_;
  const runtime::ResolvedCall& resolved_;
};

} // namespace hunch::optimizer
