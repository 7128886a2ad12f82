#pragma once

#include "ir/Graph.h"

namespace hunch::optimizer {

/// Returns a constant or an existing node that has the value of `node`, or else null. May put the node in a canonical
/// form.
ir::Node* fold(ir::Graph& graph, ir::Node& node);

/// The condition that this one negates, or null.
ir::Node* negatedIn(const ir::Node& condition);

/// The value that a chain of Refine nodes stands for.
inline ir::Node* unrefined(ir::Node* node) {
  while (node->is(ir::Op::Refine)) node = node->inputs[0];
  return node;
}

/// Whether it is a number, null or an object that is known now.
inline bool isKnownValue(ir::Node* node) { return node->isConstant() || unrefined(node)->is(ir::Op::Object); }

} // namespace hunch::optimizer
