#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// Translates a call of `promote` or `promoteClass`, and pushes its result.
///
/// With one value in its cache, it is a guard. With several, the instructions that follow are translated once for each,
/// since a value that met the others at a phi would no longer be a constant.
void parsePromotion(Scope& scope, runtime::Method& primitive, Nodes arguments);

} // namespace hunch::optimizer
