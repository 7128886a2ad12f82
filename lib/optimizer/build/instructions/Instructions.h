#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// Translates the scope's current instruction. The builder has no block afterwards if the path has ended.
void parseInstruction(Scope& scope);

} // namespace hunch::optimizer
