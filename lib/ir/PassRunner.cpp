#include "ir/PassRunner.h"

#include "ir/Graph.h"
#include "ir/Verifier.h"
#include "ir/text/Printer.h"
#include "runtime/Engine.h"
#include "support/EventLog.h"
#include "support/Flags.h"
#include "support/Log.h"
#include "support/Statistics.h"
#include <fmt/format.h>

namespace hunch::ir {

namespace {

thread_local StepTimer* innermostTimer = nullptr;

runtime::Engine& engineOf(const Graph& graph) { return *graph.method.holder->engine; }

void log(const Graph& graph, std::string_view event, std::string_view key, std::string_view value) {
  engineOf(graph).events().record(
      event, {{"method", graph.method.qualifiedName()}, {"descriptor", graph.method.descriptor}, {key, value}});
}

} // namespace

bool admitsPass(const Graph& graph, std::string_view name) {
  const Flags& flags = engineOf(graph).flags();
  if (flags.DisablePass.contains(name)) return false;
  if (flags.LogPasses) log(graph, "pass", "pass", name);
  return true;
}

void runObserved(const Graph& graph, std::string_view name, llvm::function_ref<const Graph&()> pass) {
  const Flags& flags = engineOf(graph).flags();
  const runtime::Method& method = graph.method;
  const size_t earlierBets = graph.speculations.size();
  const Graph& result = [&]() -> const Graph& {
    const StepTimer timer(graph, name);
    return pass();
  }();

  // Bets are logged as they are made. A later pass may drop one, or crash, and still be wrong only because of it.
  if (flags.LogPasses)
    for (const runtime::Speculation& bet : llvm::drop_begin(graph.speculations, earlierBets))
      log(graph, "bet", "speculation", bet.name());
  if (flags.VerifyIR)
    if (const Expected<void> verdict = verify(result); !verdict)
      fatal(fmt::format("bad IR after {}: {}\n{}", name, verdict.error().message, print(result)));
  if (flags.PrintIRAfter.contains(name) && flags.PrintIR.matches(method.holder->name, method.name, method.descriptor))
    printLine(fmt::format("; after {}\n{}", name, print(result)));
}

StepTimer::StepTimer(const Graph& graph, std::string_view name) : name_(name) {
  if (!engineOf(graph).flags().CITime) return;
  statistics_ = &engineOf(graph).statistics();
  outer_ = std::exchange(innermostTimer, this);
  start_ = std::chrono::steady_clock::now();
}

StepTimer::~StepTimer() {
  if (!statistics_) return;
  const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - start_;
  statistics_->recordPass(name_, time - inner_);
  innermostTimer = outer_;
  if (outer_) outer_->inner_ += time;
}

} // namespace hunch::ir
