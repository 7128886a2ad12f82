#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Replaces a load by the value that an earlier load or store of the same place has shown to be there. A call forgets
/// all such values but the references that a constructor has stored in fields that are never rewritten.
///
/// Assumes: the blocks are in order.
/// Guarantees: control flow is unchanged.
void eliminateLoads(Compilation& compilation);

} // namespace hunch::optimizer
