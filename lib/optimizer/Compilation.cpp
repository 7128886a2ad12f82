#include "optimizer/Compilation.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

namespace {

using runtime::Speculation;
using runtime::SpeculationKind;

constexpr uint32_t kPatienceForGuests = 8;

/// A method that keeps losing its code first gives up the bets that gain least, and then all those on its profile.
uint32_t retirementsToGiveUp(SpeculationKind kind) {
  using enum runtime::SpeculationTraits::GivenUp;
  switch (traitsOf(kind).givenUp) {
  case Early: return 3;
  case Late: return 6;
  case Never: break;
  }
  return UINT32_MAX;
}

} // namespace

void Compilation::startAgain() {
  graph.clear();
  view.startAgain();
  forgetCalls();
  isForGuest = false;
}

void Compilation::forgetCalls() {
  inlining.clear();
  inlinedNodes = 0;
  requiredConstants.clear();
}

int64_t Compilation::longestVirtualArray() const {
  constexpr int64_t kFactorForFrames = 16;
  return flags.EliminateAllocationArraySizeLimit * (isForGuest ? kFactorForFrames : 1);
}

size_t Compilation::bytecodeBytes() const {
  size_t bytes = ClassView::bytecodeBytesOf(graph.method);
  for (const InliningDecision& decision : inlining)
    if (decision.verdict.inlines() && decision.verdict.reason != InliningReason::Intrinsic)
      bytes += decision.calleeBytes;
  return bytes;
}

bool Compilation::allows(SpeculationKind kind, llvm::function_ref<Speculation()> describe) const {
  if (isDescending && kind == SpeculationKind::Unresolved) return false;
  // A guest function loses its code whenever it takes a new path, and cannot be folded without the other bets.
  const bool isSpared = isForGuest && kind != SpeculationKind::PrunedBranch;
  const bool isGivenUp = retirements / (isSpared ? kPatienceForGuests : 1) >= retirementsToGiveUp(kind);
  if (isPromise(kind) ? !flags.Speculate : !speculates || isGivenUp) return false;
  return flags.DisableSpeculation.empty() || !flags.DisableSpeculation.contains(describe().name());
}

bool Compilation::reliesOn(const runtime::Assumption& assumption) const {
  return llvm::is_contained(llvm::map_range(graph.speculations, std::mem_fn(&Speculation::assumption)), &assumption);
}

bool Compilation::assumeThroughout(SpeculationKind kind, const runtime::Assumption* assumption,
                                   llvm::function_ref<std::string()> evidence,
                                   llvm::function_ref<std::string()> breach) {
  if (!assumption) return false;
  if (reliesOn(*assumption)) return true;
  Speculation bet{kind, {{&graph.version, graph.osrBci.value_or(0)}}};
  if (!allows(kind, [&] { return bet; })) return false;
  bet.evidence = evidence();
  bet.assumption = assumption;
  bet.breach = breach();
  graph.speculations.push_back(std::move(bet));
  return true;
}

} // namespace hunch::optimizer
