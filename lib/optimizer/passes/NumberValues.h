#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Folds constants, and replaces each pure node by an equal one that dominates it. Below a guard or a branch, its
/// condition is a constant, and so is a class that it has pinned down.
///
/// Assumes: the blocks are in order.
/// Guarantees: control flow is unchanged; a guard that has become redundant is left with a constant condition.
void numberValues(Compilation& compilation);

} // namespace hunch::optimizer
