#pragma once

#include "draft/Liveness.h"

namespace hunch::draft {

/// Gives each value that leaves its register one word of the frame, for all its life. Values that are never live at
/// once share words.
class StackSlots {
public:
  StackSlots(const ir::Graph& graph, const Liveness& liveness) : liveness_(liveness), offsets_(graph.nodeCount()) {}

  /// From the frame pointer.
  int32_t offsetOf(const ir::Node& value);
  size_t frameBytes() const;

private:
  const Liveness& liveness_;
  std::vector<int32_t> offsets_;               ///< By node id. 0 until one is needed.
  std::vector<std::vector<Lifetime>> tenants_; ///< By word, each in ascending order.
};

} // namespace hunch::draft
