#include "ir/Dominators.h"

namespace hunch::ir {

namespace {

constexpr uint32_t kUnknown = UINT32_MAX;

/// Iterates to a fixed point, meeting dominators by their place in reverse postorder (Cooper, Harvey and Kennedy).
std::vector<uint32_t> findImmediateDominators(const Graph& graph) {
  std::vector<uint32_t> parent(graph.blocks.size(), kUnknown);
  parent[0] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (const Block* block : llvm::ArrayRef(graph.blocks).drop_front()) {
      uint32_t common = kUnknown;
      for (const Block* predecessor : block->predecessors) {
        uint32_t other = predecessor->id;
        if (parent[other] == kUnknown) continue;
        if (common == kUnknown) common = other;
        while (common != other) {
          uint32_t& later = common > other ? common : other;
          later = parent[later];
        }
      }
      changed |= parent[block->id] != common;
      parent[block->id] = common;
    }
  }
  return parent;
}

} // namespace

Dominators::Dominators(const Graph& graph)
    : children_(graph.blocks.size()), first_(graph.blocks.size()), size_(graph.blocks.size(), 1) {
  const std::vector<uint32_t> parent = findImmediateDominators(graph);
  for (size_t id = 1; id < parent.size(); ++id) children_[parent[id]].push_back(graph.blocks[id]);
  for (size_t id = parent.size() - 1; id > 0; --id) size_[parent[id]] += size_[id];
  for (size_t id = 0; id < parent.size(); ++id) {
    uint32_t next = first_[id] + 1;
    for (const Block* child : children_[id]) {
      first_[child->id] = next;
      next += size_[child->id];
    }
  }
}

} // namespace hunch::ir
