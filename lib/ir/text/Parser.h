#pragma once

#include "ir/Graph.h"
#include "support/Error.h"

#include <functional>

namespace hunch::bytecode {
struct Token;
}

namespace hunch::ir {

/// The start of a text, up to its first graph: the assembly of the classes that the graphs name.
std::string_view classesOf(std::string_view text, std::span<const bytecode::Token> tokens);

/// Supplies the empty graph to read into, which must stay where it is.
using NewGraph = std::function<Graph&(runtime::MethodVersion&, std::optional<uint32_t> osrBci)>;

/// Reads each graph of a text as ir::print writes it, and verifies it. Nodes keep their numbers, and blocks are put in
/// order. A graph with no block is left empty. Classes are loaded through `loader` and linked, but not initialized.
/// An error reads "LINE:COLUMN: what is wrong".
Expected<void> parse(runtime::Thread& thread, runtime::ClassLoader& loader, std::span<const bytecode::Token> tokens,
                     const NewGraph& newGraph);

} // namespace hunch::ir
