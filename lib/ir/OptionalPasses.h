#pragma once

#include <span>
#include <string_view>

namespace hunch::runtime {
struct CompiledCode;
}

namespace hunch::ir {

class Graph;

/// Whether an optional pass is to run over this graph, which -XX:DisablePass decides. Ask just before running it, since
/// -XX:+LogPasses records the answer.
bool admitsPass(const Graph& graph, std::string_view name);

/// A pass from outside the engine. It has one of the two functions, and its name starts with kAddedPassPrefix.
struct AddedPass {
  std::string_view name;
  /// Runs after Hunch's own passes.
  void (*onGraph)(Graph&) = nullptr;
  /// Runs when the stack maps have been read.
  void (*onCode)(runtime::CompiledCode&) = nullptr;
};

/// Empty, unless the binary has a definition of its own, as the one that tests `hunch blame` has.
std::span<const AddedPass> addedPasses();

} // namespace hunch::ir
