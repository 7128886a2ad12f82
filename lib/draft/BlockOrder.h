#pragma once

#include "ir/Graph.h"

namespace hunch::draft {

/// By successor: the share of the block's runs that go on to it.
llvm::SmallVector<double, 2> sharesOfEdges(const ir::Block& block);

/// The index of the successor with the largest share. The block has at least one.
size_t likeliestEdge(const ir::Block& block);

bool isLoopHead(const ir::Block& block);

/// By block id: its runs for each entry of the code. No loop is taken to go round more than a hundred times.
std::vector<double> estimateFrequencies(const ir::Graph& graph);

/// The order in memory, in which the likely paths fall through and the rare blocks come last. Each block comes after
/// one of its predecessors, which is the hottest unless there is little between them.
std::vector<const ir::Block*> layOutBlocks(const ir::Graph& graph, llvm::ArrayRef<double> frequencies);

} // namespace hunch::draft
