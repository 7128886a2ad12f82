#pragma once

#include "ir/Graph.h"
#include "ir/text/NameParser.h"

namespace hunch::ir {

/// Reads what stands between the node's operation and its inputs, and sets the stamp that follows from it.
void parsePayload(NameParser& in, Graph& graph, Node& node);

} // namespace hunch::ir
