#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Escape analysis: replaces each object or small array that never escapes by the values of its fields, and drops the
/// locking of it. The states that mention such an object get a recipe for rebuilding it.
///
/// Assumes: the blocks are in order, and no state is a Snapshot yet.
/// Guarantees: control flow is unchanged, and no dead code is left.
void replaceScalars(Compilation& compilation);

} // namespace hunch::optimizer
