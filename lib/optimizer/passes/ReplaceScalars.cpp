// A walk is optimistic: that every object can stay virtual, and that nothing changes around a loop. When it learns
// better, it is repeated with that knowledge, and the plan of the first walk that learns nothing is carried out.

#include "optimizer/passes/ReplaceScalars.h"

#include "ir/PassRunner.h"
#include "optimizer/Compilation.h"
#include "optimizer/RunPass.h"
#include "optimizer/passes/Loops.h"
#include "optimizer/passes/PeelLoops.h"
#include "optimizer/passes/escape/DuplicateTail.h"
#include "optimizer/passes/escape/Walk.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr unsigned kMaxWalks = 40;
constexpr unsigned kTrustingWalks = 3;
constexpr unsigned kMostCopies = 8;
/// Code is copied only to save an allocation that runs at least this often for each run of the method.
constexpr double kWarmFrequency = 0.2;

/// A walk looks for phis only where paths merge. The others are gone already, unless simplify-control-flow is disabled.
void removePhisOfOnePath(Graph& graph) {
  for (const Block* block : graph.blocks)
    if (block->predecessors.size() == 1)
      for (Node* phi : block->phis) phi->replacement = phi->inputs[0];
  graph.applyReplacements();
}

class ScalarReplacement {
public:
  explicit ScalarReplacement(Compilation& compilation) : compilation_(compilation), graph_(compilation.graph) {}

  /// Returns true if it has only copied code, and should be called again.
  bool attempt() {
    removePhisOfOnePath(graph_);
    const Dominators dominators(graph_);
    const Liveness liveness(graph_);
    const std::vector<Loop> loops = findLoops(graph_, dominators);
    const std::vector<double> frequencies = estimateFrequencies(graph_, loops);
    Knowledge knowledge;
    for (unsigned walks = 0; walks < kMaxWalks; ++walks) {
      knowledge.doubtsElements = compilation_.isForGuest && walks >= kTrustingWalks;
      const size_t known = knowledge.size();
      Walk walk(compilation_, dominators, liveness, frequencies, knowledge);
      if (knowledge.size() != known) continue;

      const auto isWarm = [&](const Block* block) {
        return copies_ < kMostCopies && frequencies[block->id] >= kWarmFrequency;
      };
      for (const WastefulMerge& merge : walk.wastefulMerges)
        if (isWarm(merge.block) && duplicateTail(graph_, merge, liveness)) return tidyCopy();
      for (const Loop& loop : loops) {
        // A loop that forces an object to be real would do so after its first iteration too.
        const bool isHopeless = llvm::is_contained(llvm::make_first_range(knowledge.realAtLoop), loop.head);
        if (walk.wastefulLoops.contains(loop.head) && !isHopeless && isWarm(loop.head) &&
            peeled_.insert(loop.head).second && admitsPass(graph_, infoOf(PassId::PeelLoops).name) &&
            peelLoop(compilation_, loop))
          return tidyCopy();
      }
      walk.carryOut();
      runPass(compilation_, PassId::RemoveDeadCode);
      break;
    }
    return false;
  }

private:
  bool tidyCopy() {
    ++copies_;
    graph_.orderBlocks();
    runPass(compilation_, PassId::SimplifyControlFlow);
    runPass(compilation_, PassId::NumberValues);
    runPass(compilation_, PassId::SimplifyControlFlow);
    runPass(compilation_, PassId::RemoveDeadCode);
    return true;
  }

  Compilation& compilation_;
  Graph& graph_;
  unsigned copies_ = 0;
  llvm::DenseSet<const Block*> peeled_;
};

} // namespace

void replaceScalars(Compilation& compilation) {
  const auto allocates = [](const Block* block) { return block->hasNodeThat(&Effects::allocates); };
  if (llvm::none_of(compilation.graph.blocks, allocates)) return;
  ScalarReplacement replacement(compilation);
  while (replacement.attempt()) {
  }
}

} // namespace hunch::optimizer
