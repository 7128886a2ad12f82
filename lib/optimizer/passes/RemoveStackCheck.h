#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Drops the stack check and poll at the entry of a method that calls no other, defers no collection, and whose traps
/// fit in the reserve.
void removeStackCheck(Compilation& compilation);

} // namespace hunch::optimizer
