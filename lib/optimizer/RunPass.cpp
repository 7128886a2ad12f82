#include "optimizer/RunPass.h"

#include "ir/PassRunner.h"
#include "optimizer/Extensions.h"

namespace hunch::optimizer {

// Each is described in its own header.
// NOLINTBEGIN(readability-redundant-declaration)
#define HUNCH_DECLARE(enumerator, name, need, function) void function(Compilation& compilation);
HUNCH_PASSES(HUNCH_DECLARE, HUNCH_SKIP_ROW)
#undef HUNCH_DECLARE
// NOLINTEND(readability-redundant-declaration)

namespace {

constexpr PassFunction kFunctions[] = {
#define HUNCH_FUNCTION(enumerator, name, need, function) function,
    HUNCH_PASSES(HUNCH_FUNCTION, HUNCH_SKIP_ROW)
#undef HUNCH_FUNCTION
};

void observe(Compilation& compilation, std::string_view name, llvm::function_ref<void(Compilation&)> run) {
  ir::runObserved(compilation.graph, name, [&]() -> const ir::Graph& {
    run(compilation);
    return compilation.lowered ? *compilation.lowered : compilation.graph;
  });
}

} // namespace

std::span<const PassFunction> passFunctions() { return kFunctions; }

void runPass(Compilation& compilation, PassId pass) {
  const auto [name, need] = infoOf(pass);
  if (need == PassNeed::Required || ir::admitsPass(compilation.graph, name))
    observe(compilation, name, kFunctions[static_cast<size_t>(pass)]);
}

void runPass(Compilation& compilation, const Pass& pass) {
  if (ir::admitsPass(compilation.graph, pass.name)) observe(compilation, pass.name, pass.run);
}

} // namespace hunch::optimizer
