#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <chrono>
#include <string_view>

namespace hunch {
class Statistics;
}

namespace hunch::ir {

class Graph;

/// Whether an optional pass is to run over this graph, which -XX:DisablePass decides. Ask just before running it, since
/// -XX:+LogPasses records the answer.
bool admitsPass(const Graph& graph, std::string_view name);

/// Runs a pass over the graph. As far as the flags ask, it times the pass, logs the bets that it made, and prints and
/// verifies the graph that it returns: the same one, or the lowered one.
void runObserved(const Graph& graph, std::string_view name, llvm::function_ref<const Graph&()> pass);

/// Under -XX:+CITime, counts its lifetime for a step of a compilation, less that of the timers inside it.
class StepTimer {
public:
  StepTimer(const Graph& graph, std::string_view name);
  StepTimer(const StepTimer&) = delete;
  StepTimer& operator=(const StepTimer&) = delete;
  ~StepTimer();

private:
  Statistics* statistics_ = nullptr;
  std::string_view name_;
  StepTimer* outer_ = nullptr;
  std::chrono::steady_clock::time_point start_;
  std::chrono::nanoseconds inner_ = {};
};

} // namespace hunch::ir
