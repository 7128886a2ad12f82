#pragma once

#include "support/Error.h"

#include <span>

namespace hunch::optimizer {

struct Compilation;

struct Pass {
  std::string_view name;
  void (*run)(Compilation&);
};

/// Each pass once, for `hunch opt`.
std::span<const Pass> allPasses();

/// Builds the compilation's graph and runs the passes over it. Afterwards the graph's speculations are those that the
/// code depends on. An error is a bailout.
Expected<void> optimize(Compilation& compilation);

} // namespace hunch::optimizer
