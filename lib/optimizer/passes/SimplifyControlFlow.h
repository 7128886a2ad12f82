#pragma once

namespace hunch::optimizer {

struct Compilation;

/// Turns branches and guards on constants into jumps and traps, drops what they cut off, removes phis that have only
/// one value, and joins blocks that follow one another.
///
/// Guarantees: the blocks are in order. Empty blocks stay, so no edge becomes critical.
void simplifyControlFlow(Compilation& compilation);

} // namespace hunch::optimizer
