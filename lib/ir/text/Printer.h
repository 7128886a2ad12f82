#pragma once

#include <string>

namespace hunch::ir {

class Graph;

/// The graph as text. Each frame state stands before its first use.
std::string print(const Graph& graph);

} // namespace hunch::ir
