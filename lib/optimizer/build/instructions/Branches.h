#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

// Each translates the scope's current instruction. A way that the profile has never seen taken becomes a trap.
void parseBranch(Scope& scope);
void parseSwitch(Scope& scope);

/// Compares two ints. `unaryOpcode` is the `if` that would make the same comparison with zero.
Test compareInts(Builder& builder, bytecode::Opcode unaryOpcode, ir::Node* left, ir::Node* right);

} // namespace hunch::optimizer
