#pragma once

#include "ir/Graph.h"
#include "profile/MethodProfile.h"
#include "support/Flags.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <map>

namespace hunch::runtime {
struct Intrinsic;
class Intrinsics;
} // namespace hunch::runtime

namespace hunch::optimizer {

using runtime::Intrinsic;
using runtime::Intrinsics;

struct InliningDecision {
  static constexpr std::string_view kIntrinsic = "intrinsic";

  runtime::CodePosition call;
  const runtime::Method* callee;
  unsigned depth;
  bool isInlined;
  std::string_view reason;
  /// Calls saved for each byte inlined, where the budget had a say. Otherwise 0.
  double benefit = 0;
  /// The calls through which the caller was inlined. Unlike `depth`, it counts hidden methods and copies.
  unsigned level = 0;
};

/// What earlier builds of a graph have shown, for the next one to use. It never affects what the code computes.
struct InliningPlan {
  /// A call, then each call through which its method was inlined.
  using Path = std::vector<std::pair<const runtime::MethodVersion*, uint32_t>>;

  /// The receivers whose class became known only after the graph was built.
  std::map<Path, runtime::Class*> receivers;
  /// Calls below this leave the budget to better ones.
  double leastBenefit = 0;
  /// The nodes that were built, and then folded away.
  size_t refund = 0;
};

/// An allocation that escape analysis removed.
struct ReplacedAllocation {
  ir::Origin origin;
  const runtime::Class* type;
};

/// What the optimizer is asked to do for one method, and what it made of it.
struct Compilation {
  /// The compiler's own, in the Stopped state.
  runtime::Thread& thread;
  const Flags& flags;
  const Intrinsics& intrinsics;
  const struct Extensions& extensions;
  /// If false, the code has no guard and no assumption.
  bool speculates;
  ir::Graph graph;

  /// How often the method has lost tier-4 code before.
  uint32_t retirements = 0;

  /// With a loaded profile: called before a method's profile is first read, and once the graph is built. If the second
  /// returns true, the compilation fails with kPremature.
  std::function<void(runtime::MethodVersion&)> completeProfile;
  std::function<bool()> isPremature;
  static constexpr const char* kPremature = "the run has not yet caught up with its profile";

  /// Each profile as this compilation first saw it.
  std::map<const runtime::MethodVersion*, profile::ProfileSnapshot> profiles;
  InliningPlan plan;
  size_t inlinedNodes = 0;
  std::vector<InliningDecision> inlining;
  std::vector<ReplacedAllocation> replacedAllocations;
  /// The bets whose guards have become loop predicates.
  std::vector<uint32_t> hoistedSpeculations;

  /// How often the profiles say that an instruction ran, with the calls through which it was inlined.
  double estimateRuns(std::span<const runtime::CodePosition> path) const;
  /// The method's bytes, and those of all that it inlines.
  size_t bytecodeBytes() const;

  /// Whether the flags and the method's history allow a bet. Its own instruction's history is the caller's to check.
  bool allows(runtime::SpeculationKind kind, llvm::function_ref<runtime::Speculation()> describe) const;
  /// Makes the code rely on an assumption that belongs to no one instruction, if that is allowed.
  bool assumeThroughout(runtime::SpeculationKind kind, const runtime::Assumption& assumption,
                        llvm::function_ref<std::string()> evidence, llvm::function_ref<std::string()> breach);
};

} // namespace hunch::optimizer
