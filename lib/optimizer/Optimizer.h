#pragma once

#include "codegen/Bailout.h"
#include "optimizer/Extensions.h"

namespace hunch::optimizer {

/// Each pass once, for `hunch opt` and for a plugin that makes a pipeline of its own.
std::vector<Pass> allPasses(const Extensions& extensions);

/// Builds the compilation's graph, runs the passes over it, and lowers it into Compilation::lowered. Afterwards the
/// graph's speculations are those that the code depends on.
codegen::Outcome<> optimize(Compilation& compilation);

} // namespace hunch::optimizer
