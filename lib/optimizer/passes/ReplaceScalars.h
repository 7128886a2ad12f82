#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Partial escape analysis: replaces each object, box or small array by the values of its fields, with no locking, and
/// allocates it only where it escapes. The states that mention such an object get a recipe for rebuilding it. Where a
/// rare path that needs the object rejoins, or a loop starts with a real one, a little code is copied first.
///
/// Assumes: the blocks are in order, and no state is a Snapshot yet. Dead code may keep an object from being replaced.
/// Guarantees: the blocks are still in order.
void replaceScalars(Compilation& compilation);

} // namespace hunch::optimizer
