#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

using runtime::SpeculationKind;

/// Makes bets at a scope's current instruction. `evidence` says what speaks for one, and `label` is what the program
/// calls it.
class Bets {
public:
  explicit Bets(Scope& scope) : scope_(scope) {}

  /// False if the flags or the method's history forbid it, or if it has been lost here before.
  bool allows(SpeculationKind kind) const;
  /// The same, for a bet that is worth making again after it was lost here.
  bool allowsAgain(SpeculationKind kind) const;

  /// Traps unless the test holds.
  void guard(Test test, SpeculationKind kind, std::string evidence = {}, std::string_view label = {});
  /// Ends the path with a trap and returns true, if that is allowed.
  bool trap(SpeculationKind kind, std::string evidence = {});
  /// A bet that the runtime watches. `breach` says what will have happened if it is lost.
  void assume(SpeculationKind kind, const runtime::Assumption& assumption, std::string evidence, std::string breach,
              std::string_view label = {});
  /// One that the caller attaches to a node, or that nothing checks. Returns its index in the graph.
  uint32_t record(SpeculationKind kind, std::string evidence = {}, std::string_view label = {});

private:
  Scope& scope_;
};

} // namespace hunch::optimizer
