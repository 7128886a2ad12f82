#include "optimizer/Optimizer.h"

#include "bytecode/Code.h"
#include "ir/Listings.h"
#include "ir/text/Printer.h"
#include "optimizer/RunPass.h"
#include "optimizer/build/calls/InliningPolicy.h"

#include "optimizer/build/guests/LostConstants.h"
#include <fmt/format.h>

namespace hunch::optimizer {

namespace {

using codegen::Bailout;
using enum PassId;

/// Past this, a compilation would take LLVM many seconds. It is also HotSpot's limit.
constexpr size_t kMaxBytecodeBytes = 8000;
/// Each frame state lists every slot.
constexpr size_t kMaxSlotsTimesBytes = 16'000'000;
constexpr unsigned kMostBuilds = 4;

void cleanUp(Compilation& compilation) {
  for (const PassId pass :
       {SimplifyControlFlow, NumberValues, EliminateLoads, NumberValues, SimplifyControlFlow, RemoveDeadCode})
    runPass(compilation, pass);
}

/// Building is cheap beside LLVM, so a graph is inlined further by building it again with what is now known.
void buildAndInline(Compilation& compilation) {
  for (unsigned builds = 1;; ++builds) {
    runPass(compilation, BuildGraph);
    if (compilation.fallback) return;
    runPass(compilation, RemoveRefinements);
    cleanUp(compilation);
    if (!compilation.flags.IncrementalInline || !compilation.flags.Inline || builds == kMostBuilds ||
        !reviseInliningPlan(compilation))
      return;
    compilation.startAgain();
  }
}

/// The limit for a guest function is on what is left once its frame has dissolved.
bool isTooLarge(const Compilation& compilation) {
  size_t nodes = 0;
  for (const ir::Block* block : compilation.graph.blocks) nodes += block->nodes.size();
  return compilation.isForGuest && std::cmp_greater(nodes, compilation.flags.MaxGuestNodes);
}

void runOptimizations(Compilation& compilation) {
  const Flags& flags = compilation.flags;
  const size_t nodesAsBuilt = compilation.graph.nodeCount();
  runPass(compilation, ThreadJumps);
  if (compilation.graph.nodeCount() != nodesAsBuilt) cleanUp(compilation);
  if (flags.DoEscapeAnalysis) {
    runPass(compilation, ReplaceScalars);
    cleanUp(compilation);
  }
  if (isTooLarge(compilation)) return fallBackAsTooLarge(compilation);
  if (flags.EliminateLocks) runPass(compilation, CoarsenLocks);
  if (flags.UseLoopPredicate) {
    runPass(compilation, PredicateLoops);
    cleanUp(compilation);
  }
  runPass(compilation, RemoveIdleLoops);
  if (const size_t nodes = compilation.graph.nodeCount(); flags.LoopPeeling) {
    runPass(compilation, PeelLoops);
    if (compilation.graph.nodeCount() != nodes) cleanUp(compilation);
  }
  runPass(compilation, StripMineLoops);
  runPass(compilation, RemoveStackCheck);
  for (const Pass& pass : compilation.extensions.passes) runPass(compilation, pass);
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
    return block->hasNodeThat(&ir::Effects::defersCollection);
  };
  const bool needsRoom = llvm::any_of(graph.blocks, defersCollections);
  for (const auto [index, bet] : llvm::enumerate(graph.speculations))
    if (isPromise(bet.kind) || (bet.assumption && (needsRoom || bet.kind != runtime::SpeculationKind::HeapHasRoom)))
      keep(index);
  graph.speculations = std::move(kept);
}

} // namespace

std::vector<Pass> allPasses(const Extensions& extensions) {
  std::vector<Pass> passes;
  for (const auto [index, function] : llvm::enumerate(passFunctions()))
    passes.push_back({std::string(kPasses[index].name), function});
  passes.insert(passes.begin() + static_cast<ptrdiff_t>(Lower), extensions.passes.begin(), extensions.passes.end());
  return passes;
}

codegen::Outcome<> optimize(Compilation& compilation) {
  const ir::Graph& graph = compilation.graph;
  const bytecode::Code& code = compilation.view.links.useBodyOf(graph.version).code;
  const bool isInterpreter = graph.method.dispatchLoops || graph.method.specializations;
  compilation.isHuge =
      compilation.flags.DontCompileHugeMethods && !isInterpreter && code.bytes.size() > kMaxBytecodeBytes;
  if (compilation.isHuge && !graph.meter)
    return Bailout::refused(fmt::format("the method has more than {} bytes of bytecode", kMaxBytecodeBytes));
  if ((code.maxLocals + code.maxStack) * code.bytes.size() > kMaxSlotsTimesBytes)
    return Bailout::refused("the method has too many locals for its size");

  buildAndInline(compilation);
  if (compilation.isPremature && compilation.isPremature()) return Bailout{Bailout::Kind::Premature};
  warnOfForcedCallsLeft(compilation);
  if (!compilation.fallback) runOptimizations(compilation);
  if (compilation.fallback) return Bailout{Bailout::Kind::FellBack, *compilation.fallback};
  warnOfLostConstants(compilation);
  dropUnusedSpeculations(compilation);
  // With -XX:PrintIRAfter, the passes that it names have printed it.
  const Flags& flags = compilation.flags;
  ir::showListing(graph.method, graph.compileId, "ir", flags.PrintIRAfter.empty() ? flags.PrintIR : MethodPattern(),
                  [&] { return ir::print(graph); });
  runPass(compilation, Lower);
  return {};
}

} // namespace hunch::optimizer
