#pragma once

#include "ir/Graph.h"

namespace hunch::draft {

/// The share of a block's runs that go on to one of its successors.
double shareOfEdge(const ir::Block& block, size_t successor);

bool isLoopHead(const ir::Block& block);

/// By block id: its runs for each entry of the code. No loop is taken to go round more than a hundred times.
std::vector<double> estimateFrequencies(const ir::Graph& graph);

/// The order in memory, in which the likely paths fall through and the rare blocks come last. Each block comes after
/// one of its predecessors, which is the hottest unless there is little between them.
std::vector<const ir::Block*> layOutBlocks(const ir::Graph& graph, llvm::ArrayRef<double> frequencies);

} // namespace hunch::draft
