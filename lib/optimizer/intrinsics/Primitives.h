#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

// The bets that a program asks for through hunch.Speculation.

/// Pushes the result and returns true, unless the method is no primitive or is better called as any other.
bool parsePrimitive(Scope& scope, runtime::Method& method, Nodes arguments);

/// Null unless the method is annotated as pure, and the arguments are constants for which its result is known.
ir::Node* foldPureCall(Scope& scope, runtime::Method& method, Nodes arguments);

} // namespace hunch::optimizer
