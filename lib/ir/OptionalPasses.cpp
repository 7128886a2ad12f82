#include "ir/OptionalPasses.h"

#include "ir/Graph.h"
#include "runtime/Engine.h"
#include "support/EventLog.h"
#include "support/Flags.h"

namespace hunch::ir {

bool admitsPass(const Graph& graph, std::string_view name) {
  runtime::Engine& engine = *graph.method.holder->engine;
  if (engine.flags().DisablePass.contains(name)) return false;
  if (engine.flags().LogPasses)
    engine.events().record(
        "pass", {{"method", graph.method.qualifiedName()}, {"descriptor", graph.method.descriptor}, {"pass", name}});
  return true;
}

} // namespace hunch::ir
