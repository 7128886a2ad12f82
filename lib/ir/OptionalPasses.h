#pragma once

#include <string_view>

namespace hunch::ir {

class Graph;

/// Whether an optional pass is to run over this graph, which -XX:DisablePass decides. Ask just before running it, since
/// -XX:+LogPasses records the answer.
bool admitsPass(const Graph& graph, std::string_view name);

} // namespace hunch::ir
