#include "optimizer/Compilation.h"

#include "bytecode/Code.h"

namespace hunch::optimizer {

namespace {

using runtime::Speculation;
using runtime::SpeculationKind;

/// A method that keeps losing its code first gives up the bets that gain least, and then all those on its profile.
uint32_t retirementsToGiveUp(SpeculationKind kind) {
  using enum SpeculationKind;
  switch (kind) {
  case Polymorphic:
  case SameMethod:
  case OnlyTarget:
  case UnchangedField: return 3;
  case PrunedBranch:
  case PromotedValue:
  case PromotedClass:
  case Monomorphic:
  case Bimorphic:
  case ProfiledType:
  case Unresolved:
  case Uninitialized:
  case NoException: return 6;
  default: return UINT32_MAX;
  }
}

} // namespace

double Compilation::estimateRuns(std::span<const runtime::CodePosition> path) const {
  double runs = 1;
  for (const runtime::CodePosition& position : path) {
    const auto profile = profiles.find(position.version);
    if (profile == profiles.end()) return 0;
    runs *= static_cast<double>(profile->second.estimateRunsAt(position.bci));
    if (&position != &path.back()) runs /= static_cast<double>(std::max<uint64_t>(profile->second.invocations(), 1));
  }
  return runs;
}

size_t Compilation::bytecodeBytes() const {
  size_t bytes = graph.method.code()->bytes.size();
  for (const InliningDecision& decision : inlining)
    if (decision.isInlined && decision.reason != InliningDecision::kIntrinsic)
      bytes += decision.callee->code()->bytes.size();
  return bytes;
}

bool Compilation::allows(SpeculationKind kind, llvm::function_ref<Speculation()> describe) const {
  if (isPromise(kind) ? !flags.Speculate : !speculates || retirements >= retirementsToGiveUp(kind)) return false;
  return flags.DisableSpeculation.empty() || !flags.DisableSpeculation.contains(describe().name());
}

bool Compilation::assumeThroughout(SpeculationKind kind, const runtime::Assumption& assumption,
                                   llvm::function_ref<std::string()> evidence,
                                   llvm::function_ref<std::string()> breach) {
  if (llvm::is_contained(llvm::map_range(graph.speculations, std::mem_fn(&Speculation::assumption)), &assumption))
    return true;
  Speculation bet{kind, {{&graph.version, graph.osrBci.value_or(0)}}};
  if (!assumption.holds() || !allows(kind, [&] { return bet; })) return false;
  bet.evidence = evidence();
  bet.assumption = &assumption;
  bet.breach = breach();
  graph.speculations.push_back(std::move(bet));
  return true;
}

} // namespace hunch::optimizer
