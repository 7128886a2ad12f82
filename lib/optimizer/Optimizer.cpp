#include "optimizer/Optimizer.h"

#include "ir/Listings.h"
#include "ir/Printer.h"
#include "optimizer/RunPass.h"
#include "optimizer/build/InliningPolicy.h"
#include "optimizer/build/MethodParser.h"
#include "optimizer/passes/CoarsenLocks.h"
#include "optimizer/passes/EliminateLoads.h"
#include "optimizer/passes/NumberValues.h"
#include "optimizer/passes/PeelLoops.h"
#include "optimizer/passes/PredicateLoops.h"
#include "optimizer/passes/RemoveDeadCode.h"
#include "optimizer/passes/RemoveRefinements.h"
#include "optimizer/passes/RemoveStackCheck.h"
#include "optimizer/passes/ReplaceScalars.h"
#include "optimizer/passes/SimplifyControlFlow.h"
#include "optimizer/passes/StripMineLoops.h"

#include <fmt/format.h>

namespace hunch::optimizer {

namespace {

/// Past this, a compilation would take LLVM many seconds. It is also HotSpot's limit.
constexpr size_t kMaxBytecodeBytes = 8000;
/// Each frame state lists every slot.
constexpr size_t kMaxSlotsTimesBytes = 16'000'000;

constexpr unsigned kMostBuilds = 4;

void buildGraph(Compilation& compilation) {
  Builder builder(compilation);
  MethodParser(builder, compilation.graph.version, nullptr, 1).parseRoot();
  compilation.graph.orderBlocks();
}

void cleanUp(Compilation& compilation) {
  runPass(compilation, "simplify-control-flow", simplifyControlFlow);
  runPass(compilation, "number-values", numberValues);
  runPass(compilation, "eliminate-loads", eliminateLoads);
  runPass(compilation, "number-values", numberValues);
  runPass(compilation, "simplify-control-flow", simplifyControlFlow);
  runPass(compilation, "remove-dead-code", removeDeadCode);
}

/// Building is cheap beside LLVM, so a graph is inlined further by building it again with what is now known.
void buildAndInline(Compilation& compilation) {
  for (unsigned builds = 1;; ++builds) {
    runRequiredPass(compilation, "build-graph", buildGraph);
    runRequiredPass(compilation, "remove-refinements", removeRefinements);
    cleanUp(compilation);
    if (!compilation.flags.IncrementalInline || !compilation.flags.Inline || builds == kMostBuilds ||
        !reviseInliningPlan(compilation))
      return;
    compilation.graph.clear();
    compilation.inlining.clear();
    compilation.inlinedNodes = 0;
  }
}

void dropUnusedSpeculations(Compilation& compilation) {
  ir::Graph& graph = compilation.graph;
  std::vector<uint32_t> newIndex(graph.speculations.size(), ir::Node::kNoSpeculation);
  std::vector<runtime::Speculation> kept;
  const auto keep = [&](uint32_t index) {
    if (newIndex[index] == ir::Node::kNoSpeculation) {
      newIndex[index] = kept.size();
      kept.push_back(graph.speculations[index]);
    }
    return newIndex[index];
  };
  for (const uint32_t index : compilation.hoistedSpeculations) keep(index);
  for (const ir::Block* block : graph.blocks)
    for (ir::Node* node : block->nodes)
      if (node->speculation != ir::Node::kNoSpeculation) node->speculation = keep(node->speculation);
  const auto defersCollections = [](const ir::Block* block) {
    return llvm::any_of(block->nodes, std::mem_fn(&ir::Node::defersCollection));
  };
  const bool needsRoom = llvm::any_of(graph.blocks, defersCollections);
  for (const auto [index, bet] : llvm::enumerate(graph.speculations))
    if (isPromise(bet.kind) || (bet.assumption && (needsRoom || bet.kind != runtime::SpeculationKind::HeapHasRoom)))
      keep(index);
  graph.speculations = std::move(kept);
}

} // namespace

std::vector<Pass> allPasses(const Extensions& extensions) {
  std::vector<Pass> passes = {{"build-graph", buildGraph},
                              {"remove-refinements", removeRefinements},
                              {"simplify-control-flow", simplifyControlFlow},
                              {"number-values", numberValues},
                              {"remove-dead-code", removeDeadCode},
                              {"eliminate-loads", eliminateLoads},
                              {"replace-scalars", replaceScalars},
                              {"coarsen-locks", coarsenLocks},
                              {"peel-loops", peelLoops},
                              {"predicate-loops", predicateLoops},
                              {"strip-mine-loops", stripMineLoops},
                              {"remove-stack-check", removeStackCheck}};
  llvm::append_range(passes, extensions.passes);
  return passes;
}

Expected<void> optimize(Compilation& compilation) {
  const Flags& flags = compilation.flags;
  const runtime::Method& method = compilation.graph.method;
  if (method.code()->bytes.size() > kMaxBytecodeBytes)
    return Error{fmt::format("the method has more than {} bytes of bytecode", kMaxBytecodeBytes)};
  if ((method.code()->maxLocals + method.code()->maxStack) * method.code()->bytes.size() > kMaxSlotsTimesBytes)
    return Error{"the method has too many locals for its size"};

  buildAndInline(compilation);
  if (compilation.isPremature && compilation.isPremature()) return Error{Compilation::kPremature};
  warnOfForcedCallsLeft(compilation);
  if (flags.DoEscapeAnalysis) {
    runPass(compilation, "replace-scalars", replaceScalars);
    cleanUp(compilation);
  }
  if (flags.EliminateLocks) runPass(compilation, "coarsen-locks", coarsenLocks);
  if (flags.UseLoopPredicate) {
    runPass(compilation, "predicate-loops", predicateLoops);
    cleanUp(compilation);
  }
  if (const size_t nodes = compilation.graph.nodeCount(); flags.LoopPeeling) {
    runPass(compilation, "peel-loops", peelLoops);
    if (compilation.graph.nodeCount() != nodes) cleanUp(compilation);
  }
  runPass(compilation, "strip-mine-loops", stripMineLoops);
  runPass(compilation, "remove-stack-check", removeStackCheck);
  for (const Pass& pass : compilation.extensions.passes) runPass(compilation, pass.name, pass.run);
  dropUnusedSpeculations(compilation);
  ir::showListing(method, compilation.graph.compileId, "ir", flags.PrintIR,
                  [&] { return ir::print(compilation.graph); });
  return {};
}

} // namespace hunch::optimizer
