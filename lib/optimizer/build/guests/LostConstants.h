#pragma once

#include <string_view>

namespace hunch::ir {
struct Node;
}

namespace hunch::optimizer {

struct Compilation;
class Scope;

// What is said when an interpreter cannot be folded as its author meant. Each warning is given once.

/// Sets Compilation::fallback, for the pc at the scope's current instruction.
void fallBackAsNotConstant(Scope& scope, ir::Node* pc, std::string_view label);
void fallBackAsTooLarge(Compilation& compilation);

/// For the calls of `requireConstant`, once the passes have folded what they can.
void warnOfLostConstants(const Compilation& compilation);

} // namespace hunch::optimizer
