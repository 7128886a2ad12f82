#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Moves what a loop does not change ahead of it. An invariant guard, and a test of a value that is linear in the
/// loop's counter, become predicates: guards ahead of the loop that resume at its head. A guard whose predicate has
/// failed before stays where it is. A counter that could step over its limit and wrap around gets a predicate too.
///
/// Assumes: the blocks are in order.
/// Guarantees: control flow is unchanged.
void predicateLoops(Compilation& compilation);

} // namespace hunch::optimizer
