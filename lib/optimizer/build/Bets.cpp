#include "optimizer/build/Bets.h"
#include <utility>

namespace hunch::optimizer {

using namespace ir;
using runtime::ResumeMode;

bool Bets::allows(SpeculationKind kind) const {
  const runtime::SpeculationTraits traits = traitsOf(kind);
  if (scope_.profile().hasTrapped(scope_.bci(), traits.reason)) return false;
  // An assumption has no guard that could trap.
  if (traits.reason != TrapReason::Invalidated &&
      std::cmp_greater_equal(scope_.profile().countTraps(traits.reason), scope_.flags.PerMethodTrapLimit))
    return false;
  const bool heedsOtherCallers =
      scope_.heedsSharedProfile() && traits.ruledOutBy == runtime::SpeculationTraits::RuledOutBy::AnyVersion;
  if (heedsOtherCallers && scope_.sharedProfile().hasTrapped(scope_.bci(), traits.reason)) return false;
  return allowsAgain(kind);
}

bool Bets::allowsAgain(SpeculationKind kind) const {
  return scope_.builder.compilation.allows(kind, [&] { return runtime::Speculation{kind, scope_.path()}; });
}

uint32_t Bets::record(SpeculationKind kind, std::string evidence, std::string_view label) {
  std::vector<runtime::Speculation>& bets = scope_.graph.speculations;
  bets.push_back({.kind = kind, .path = scope_.path(), .evidence = std::move(evidence), .label = std::string(label)});
  return bets.size() - 1;
}

void Bets::assume(SpeculationKind kind, const runtime::Assumption& assumption, std::string evidence, std::string breach,
                  std::string_view label) {
  runtime::Speculation& bet = scope_.graph.speculations[record(kind, std::move(evidence), label)];
  bet.assumption = &assumption;
  bet.breach = std::move(breach);
}

void Bets::guard(Test test, SpeculationKind kind, std::string evidence, std::string_view label) {
  if (test.isKnown(true)) return;
  Node* node = scope_.builder.emit(Op::Guard, Type::Void, {test.condition}, ExpectedValue{test.sense});
  node->state = scope_.frame.state(ResumeMode::Execute);
  node->speculation = record(kind, std::move(evidence), label);
  node->staysInLoop = !allows(SpeculationKind::LoopPredicate);
}

bool Bets::trap(SpeculationKind kind, std::string evidence) {
  if (!allows(kind)) return false;
  Node* node = scope_.builder.end(Op::Trap)->terminator();
  node->state = scope_.frame.state(ResumeMode::Execute);
  node->speculation = record(kind, std::move(evidence));
  return true;
}

} // namespace hunch::optimizer
