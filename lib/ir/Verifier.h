#pragma once

#include "support/Error.h"

namespace hunch::ir {

class Graph;

/// Checks the invariants that Verifier.cpp lists, on a graph whose blocks are in order.
Expected<void> verify(const Graph& graph);

} // namespace hunch::ir
