#include "optimizer/RunPass.h"

#include "ir/OptionalPasses.h"
#include "ir/Printer.h"
#include "ir/Verifier.h"
#include "optimizer/Compilation.h"
#include "runtime/Engine.h"
#include "support/EventLog.h"

#include <fmt/format.h>

namespace hunch::optimizer {

namespace {

void verifyAfter(const Compilation& compilation, std::string_view name) {
  if (!compilation.flags.VerifyIR) return;
  if (const Expected<void> verdict = ir::verify(compilation.graph); !verdict)
    fatal(fmt::format("bad IR after {}: {}\n{}", name, verdict.error().message, ir::print(compilation.graph)));
}

/// Records the bets from `first` on as they are made. A later pass may drop one, or crash, and still be wrong only
/// because of it.
void logBets(const Compilation& compilation, size_t first) {
  const ir::Graph& graph = compilation.graph;
  if (!compilation.flags.LogPasses) return;
  for (const runtime::Speculation& bet : std::span(graph.speculations).subspan(first))
    graph.method.holder->engine->events().record("bet", {{"method", graph.method.qualifiedName()},
                                                         {"descriptor", graph.method.descriptor},
                                                         {"speculation", bet.name()}});
}

} // namespace

void runRequiredPass(Compilation& compilation, std::string_view name, llvm::function_ref<void(Compilation&)> pass) {
  const size_t earlierBets = compilation.graph.speculations.size();
  pass(compilation);
  logBets(compilation, earlierBets);
  verifyAfter(compilation, name);
}

void runPass(Compilation& compilation, std::string_view name, llvm::function_ref<void(Compilation&)> pass) {
  if (ir::admitsPass(compilation.graph, name)) runRequiredPass(compilation, name, pass);
}

} // namespace hunch::optimizer
