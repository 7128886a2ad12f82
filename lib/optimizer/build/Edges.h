#pragma once

#include "optimizer/build/Builder.h"

namespace hunch::optimizer {

/// The locals, then the operand stack. Null in a dead slot and in the second of a pair.
using Slots = std::vector<ir::Node*>;

/// A path that has stopped at the end of a block, and waits to be merged with others.
struct Edge {
  ir::Block* block;
  Slots slots;
};

/// Stops the builder's path. Its block gets a terminator when it is merged.
inline Edge leave(Builder& builder, Slots slots) { return {std::exchange(builder.block, nullptr), std::move(slots)}; }

/// Goes on in a block that the edges lead to, and returns their slots joined.
Slots merge(Builder& builder, std::vector<Edge> edges);

} // namespace hunch::optimizer
