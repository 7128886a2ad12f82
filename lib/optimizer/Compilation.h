#pragma once

#include "ir/Graph.h"
#include "support/Flags.h"

namespace hunch::runtime {
struct Intrinsic;
class Intrinsics;
} // namespace hunch::runtime

namespace hunch::optimizer {

using runtime::Intrinsic;
using runtime::Intrinsics;

struct InliningDecision {
  runtime::CodePosition call;
  const runtime::Method* callee;
  unsigned depth;
  bool isInlined;
  std::string_view reason;
};

/// An allocation that escape analysis removed.
struct ReplacedAllocation {
  runtime::CodePosition position;
  const runtime::Class* type;
};

/// What the optimizer is asked to do for one method, and what it made of it.
struct Compilation {
  /// The compiler's own, in the Stopped state.
  runtime::Thread& thread;
  const Flags& flags;
  const Intrinsics& intrinsics;
  /// If false, the code has no guard and no assumption.
  bool speculates;
  ir::Graph graph;

  std::vector<InliningDecision> inlining;
  std::vector<ReplacedAllocation> replacedAllocations;
  /// The bets whose guards have become loop predicates.
  std::vector<uint32_t> hoistedSpeculations;
};

} // namespace hunch::optimizer
