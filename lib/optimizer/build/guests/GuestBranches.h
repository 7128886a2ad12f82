#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

// How a branch in an interpreter that is being folded differs from any other. It is the scope's current instruction,
// and has popped its operands.

/// Translates `test ? a : b` with no branch, and returns whether that is what follows. A guest's comparison gives 1 or
/// 0 in this way, and the branch that matters is that of the guest instruction which tests the result.
bool selectNumber(Scope& scope, Test taken);

/// If one way has never been taken and does nothing but throw out of the whole compiled frame, makes it a trap, and
/// returns whether the way that is left is the jump. Such a trap needs none of the guest's variables, where a guard
/// would keep them all alive at each check of each access.
std::optional<bool> pruneThrow(Scope& scope, Test taken);

/// Whether the way to `bci` is one of the guest's own, in a function so large that compiling it again for each new path
/// would cost more than compiling them all.
bool isCheaperToKeep(Scope& scope, uint32_t bci);

} // namespace hunch::optimizer
