#pragma once

#include "backend/ObjectStore.h"
#include "ir/Payload.h"

#include <vector>

namespace hunch::ir {
class Graph;
}

namespace hunch::runtime {
struct CompiledCode;
}

namespace hunch::backend {

struct GraphDigest {
  GraphKey key;
  /// In the order of their first use. The key has only their places in this list.
  std::vector<ir::Symbol> symbols;
};

/// Two lowered graphs with one key translate to the same LLVM IR, but for what their symbols stand for. So whatever
/// translate/ reads of a graph must be read here too; -XX:+VerifyIR checks that on every object that is found.
///
/// Adds the states of the calls to `code`, just as translation does.
GraphDigest digestGraph(const ir::Graph& graph, runtime::CompiledCode& code);

} // namespace hunch::backend
