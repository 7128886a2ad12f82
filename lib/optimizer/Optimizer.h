#pragma once

#include "optimizer/Extensions.h"
#include "support/Error.h"

namespace hunch::optimizer {

/// Each pass once, for `hunch opt`.
std::vector<Pass> allPasses(const Extensions& extensions);

/// Builds the compilation's graph and runs the passes over it. Afterwards the graph's speculations are those that the
/// code depends on. An error is a bailout.
Expected<void> optimize(Compilation& compilation);

} // namespace hunch::optimizer
