#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Makes Compilation::lowered, in which each of the JVM's operations has become loads, stores, calls and branches. That
/// graph names the VM's addresses only by symbols, and lists all that its code depends on.
///
/// Assumes: the blocks are in order.
/// Guarantees: the compilation's own graph is unchanged.
void lowerGraph(Compilation& compilation);

} // namespace hunch::optimizer
