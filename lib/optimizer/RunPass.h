#pragma once

#include "support/Passes.h"

#include <span>

namespace hunch::optimizer {

struct Compilation;
struct Pass;

/// Runs a pass of support/Passes.h through ir::runObserved, unless it is optional and -XX:DisablePass names it. A pass
/// that needs another one calls it through this too.
void runPass(Compilation& compilation, PassId pass);
/// The same for a plugin's.
void runPass(Compilation& compilation, const Pass& pass);

using PassFunction = void (*)(Compilation&);
/// Those of the optimizer's own passes, by PassId.
std::span<const PassFunction> passFunctions();

} // namespace hunch::optimizer
