#pragma once

#include "optimizer/bets/CallSite.h"

#include <functional>

namespace hunch::optimizer {

struct Pass {
  std::string name;
  std::function<void(Compilation&)> run;
};

/// What plugins add to the optimizer. tiering/Plugins.h is where they do so.
struct Extensions {
  /// These run after Hunch's own, and before lowering.
  std::vector<Pass> passes;
  /// Each is shown every call, before the decision to inline it.
  std::vector<std::function<void(const CallSite&)>> speculators;
};

} // namespace hunch::optimizer
