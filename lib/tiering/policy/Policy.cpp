#include "tiering/policy/Policy.h"

#include "support/Flags.h"

namespace hunch::tiering {

namespace {

using enum Decision::Optimize;

Decision::Optimize whatToOptimize(const Flags& flags, const Situation& now) {
  const Heat& heat = now.forOptimizer;
  if (now.awaitsOptimizer || now.awaitsCache) return Nothing;
  if (!now.isAtBackEdge) return !now.isOptimized && (heat.isMethodHot || heat.isLoopHot) ? Method : Nothing;
  const bool prefersNextCall = heat.hasShortLoops && !now.isOptimized;
  return heat.isLoopHot && flags.UseOnStackReplacement && !prefersNextCall && !now.isAtHostLoop ? Loop : Nothing;
}

/// For a method on its way to tier 4.
int nextBaselineTier(const Flags& flags, const Situation& now, bool wantsBaseline) {
  if (now.followsGuest) {
    const bool needsNoProfile = now.awaitsOptimizer || now.awaitsCache || now.awaitsCall || now.isAtHostLoop;
    return now.baselineTier == 0 && wantsBaseline && needsNoProfile ? 2 : 0;
  }
  if (now.awaitsCache) return now.baselineTier == 0 && wantsBaseline ? 2 : 0;
  if (now.needsEveryProfile) return now.baselineTier == 2 || (now.baselineTier == 0 && wantsBaseline) ? 3 : 0;
  // Its profile is complete, and it would go on paying for it until its turn came.
  if (now.waitsInLine) return now.baselineTier == 3 || (now.baselineTier == 0 && wantsBaseline) ? 2 : 0;
  if (now.baselineTier == 2) return now.awaitsOptimizer || now.optimizerLoad.exceeds(flags.Tier3DelayOff) ? 0 : 3;
  if (now.baselineTier != 0 || !wantsBaseline) return 0;
  return now.optimizerLoad.exceeds(flags.Tier3DelayOn) ? 2 : 3;
}

} // namespace

Decision decide(const Flags& flags, const Situation& now) {
  const bool mayUseBaseline = (flags.TieredCompilation || flags.TieredStopAtLevel < 4) && !now.baselineHasBailedOut;
  const bool mayOptimize = flags.TieredStopAtLevel == 4 && !now.optimizerHasBailedOut;
  const bool wantsBaseline = now.isAtBackEdge ? now.forBaseline.isLoopHot && flags.UseOnStackReplacement
                                              : now.forBaseline.isMethodHot && !now.isOptimized;
  if (now.isCold) return {.baselineTier = mayUseBaseline && wantsBaseline && now.baselineTier == 0 ? 2 : 0};
  if (!mayUseBaseline)
    return mayOptimize ? Decision{.optimize = whatToOptimize(flags, now)} : Decision{.isFinal = true};

  if (now.isTrivial || !mayOptimize) {
    const int last = now.isTrivial || flags.TieredStopAtLevel == 4 ? 1 : flags.TieredStopAtLevel;
    if (now.baselineTier == last) return {.isFinal = true};
    return {.baselineTier = wantsBaseline || now.baselineTier != 0 ? last : 0};
  }
  if (const Decision::Optimize optimize = whatToOptimize(flags, now); optimize != Nothing)
    return {.optimize = optimize};
  return {.baselineTier = nextBaselineTier(flags, now, wantsBaseline)};
}

// Probes slow a draft by a tenth, so it gets none if it would have to wait for LLVM with them.
bool wantsProbes(const Flags& flags, const HotDraft& draft) {
  constexpr int kLongestQueue = 2;
  constexpr unsigned kMostUnsettledRetirements = 3;
  return flags.ProfileDrafts && draft.canGetProbes && !draft.awaitsLlvm && !draft.llvmLoad.exceeds(kLongestQueue) &&
         draft.unsettledRetirements < kMostUnsettledRetirements;
}

} // namespace hunch::tiering
