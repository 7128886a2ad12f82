#include "optimizer/build/Edges.h"

#include "optimizer/Fold.h"
#include "optimizer/Stamps.h"

namespace hunch::optimizer {

using namespace ir;

Slots merge(Builder& builder, std::vector<Edge> edges) {
  if (edges.size() == 1) {
    builder.block = edges[0].block;
    return std::move(edges[0].slots);
  }
  Block* joined = builder.graph.newBlock();
  for (const Edge& edge : edges) {
    builder.block = edge.block;
    builder.end(Op::Jump)->addSuccessor(joined);
  }
  builder.block = joined;
  Slots slots = edges[0].slots;
  llvm::SmallVector<Node*> values;
  for (size_t i = 0; i < slots.size(); ++i) {
    values.clear();
    for (const Edge& edge : edges) values.push_back(edge.slots[i]);
    if (llvm::all_equal(values)) continue;
    Stamp stamp = values[0]->stamp;
    for (const Node* value : values) stamp = meet(stamp, value->stamp);
    if (llvm::all_equal(llvm::map_range(values, unrefined))) {
      slots[i] = builder.refine(unrefined(values[0]), stamp);
    } else {
      slots[i] = builder.graph.newPhi(joined, values[0]->result, values);
      slots[i]->stamp = stamp;
    }
  }
  return slots;
}

} // namespace hunch::optimizer
