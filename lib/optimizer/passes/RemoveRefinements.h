#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Replaces each Refine by its input. What they knew follows from the guards and branches that dominate them.
void removeRefinements(Compilation& compilation);

} // namespace hunch::optimizer
