#pragma once

#include "ir/Graph.h"
#include "optimizer/Inlining.h"
#include "optimizer/view/View.h"
#include "support/Flags.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <functional>

namespace hunch::codegen {
class GuardSweep;
}

namespace hunch::optimizer {

struct Extensions;

/// An allocation that escape analysis removed.
struct ReplacedAllocation {
  InliningPath path;
  const runtime::Class* type;
};

/// A call of hunch.Speculation.requireConstant whose value was not a constant when the graph was built.
struct RequiredConstant {
  ir::Node* value;
  runtime::CodePosition call;
  std::string label;
};

/// What the optimizer is asked to do for one method, and what it made of it.
struct Compilation {
  /// `thread` is the compiler's own, in the Stopped state.
  Compilation(runtime::Thread& thread, const Flags& flags, const codegen::Intrinsics& intrinsics,
              const Extensions& extensions, runtime::MethodVersion& version, std::optional<uint32_t> osrBci)
      : flags(flags), extensions(extensions), graph(version, osrBci), view(thread, intrinsics, graph),
        speculates(flags.Speculate) {}

  const Flags& flags;
  const Extensions& extensions;
  ir::Graph graph;
  View view;

  // The caller may set these.
  /// If false, the code has no guard and no assumption.
  bool speculates;
  /// How often the method has lost tier-4 code before.
  uint32_t retirements = 0;
  /// The method is deep in its first recursion, so what follows the recursive call is not linked yet. A trap there
  /// would be taken by each waiting frame. Linking at run time is cheaper, and the first base case will retire the code
  /// anyway.
  bool isDescending = false;
  /// What the probes of the draft that this replaces hold.
  std::vector<uint64_t> draftProbes;
  codegen::GuardSweep* sweep = nullptr;
  /// With a loaded profile: asked once the graph is built. If it returns true, the compilation ends there.
  std::function<bool()> isPremature;

  /// What the back end takes. `graph` stays as it was before lowering, for reports.
  std::optional<ir::Graph> lowered;
  InliningPlan plan;
  size_t inlinedNodes = 0;
  std::vector<InliningDecision> inlining;
  std::vector<ReplacedAllocation> replacedAllocations;
  /// The bets whose guards have become loop predicates.
  std::vector<uint32_t> hoistedSpeculations;

  std::vector<RequiredConstant> requiredConstants;
  /// Whether the method is too large for LLVM, so that a draft is its last code.
  bool isHuge = false;
  /// Whether it folds an interpreter over a guest's code, and so has limits of its own.
  bool isForGuest = false;
  /// Set if that cannot be done, to the reason.
  std::optional<std::string> fallback;

  /// For a graph that is built again.
  void startAgain();
  /// Drops what was noted of the calls that have been walked, for code that is no part of the result.
  void forgetCalls();
  int64_t longestVirtualArray() const;
  /// The method's bytes, and those of all that it inlines.
  size_t bytecodeBytes() const;
  /// Whether the flags and the method's history allow a bet. Its own instruction's history is the caller's to check.
  bool allows(runtime::SpeculationKind kind, llvm::function_ref<runtime::Speculation()> describe) const;
  bool reliesOn(const runtime::Assumption& assumption) const;
  /// Makes the code rely on an assumption that belongs to no one instruction, if there is one and that is allowed.
  bool assumeThroughout(runtime::SpeculationKind kind, const runtime::Assumption* assumption,
                        llvm::function_ref<std::string()> evidence, llvm::function_ref<std::string()> breach);
};

} // namespace hunch::optimizer
