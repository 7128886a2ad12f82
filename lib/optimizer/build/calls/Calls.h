#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// Translates the scope's current instruction, which is an invoke.
void parseCall(Scope& scope);

/// Makes a call that has been linked, and whose receiver is not null. Returns the result, if there is one and the path
/// goes on.
ir::Node* callResolved(Scope& scope, const runtime::ResolvedCall& resolved, Nodes arguments);

} // namespace hunch::optimizer
