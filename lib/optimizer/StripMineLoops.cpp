//     entry                                      entry
//     head:  i = phi(first, next)                outer: start = phi(first, i)
//            poll                                       stop = min(limit, start + strip)
//            branch i < limit, body, exit  =>    head:  i = phi(start, next)
//                                                       branch i < stop, body, check
//                                                check: branch i < limit, again, exit
//                                                again: poll; jump outer
#include "optimizer/StripMineLoops.h"

#include "optimizer/Compilation.h"
#include "optimizer/Loops.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

namespace {

using namespace ir;

constexpr int64_t kStripIterations = 8192;

Node* append(Graph& graph, Block* block, Op op, Type result, llvm::ArrayRef<Node*> inputs = {}) {
  block->append(graph.newNode(op, result, inputs));
  return block->nodes.back();
}

/// A counter that wraps around before it passes its limit may never leave its strip.
bool cannotWrap(const Counter& counter) {
  if (counter.phi->neverWraps || (std::abs(counter.stride) == 1 && !counter.includesLimit)) return true;
  return counter.limit->isConstant() && std::abs(counter.limit->number) + std::abs(counter.stride) < INT32_MAX;
}

bool isKnownToBeShort(const Loop& loop, const Counter& counter) {
  const Node* first = counter.phi->inputs[loop.entryIndex()];
  return first->isConstant() && counter.limit->isConstant() &&
         (counter.limit->number - first->number) / counter.stride <= kStripIterations;
}

/// The limit of the strip that begins at `start`.
Node* computeStop(Graph& graph, Block* outer, const Counter& counter, Node* start) {
  const auto widen = [&](Node* value) { return append(graph, outer, Op::Convert, Type::Long, {value}); };
  Node* strip = graph.constant(Type::Long, kStripIterations * counter.stride);
  Node* reach = append(graph, outer, Op::Add, Type::Long, {widen(start), strip});
  Node* nearer = append(graph, outer, Op::Math, Type::Long, {reach, widen(counter.limit)});
  nearer->number = static_cast<int64_t>(counter.stride > 0 ? MathFunction::Min : MathFunction::Max);
  return append(graph, outer, Op::Convert, Type::Int, {nearer});
}

void stripMine(Graph& graph, const Loop& loop, const Counter& counter) {
  Block* head = loop.head;
  Block* outer = graph.newBlock();
  Block* check = graph.newBlock();
  Block* again = graph.newBlock();

  const size_t entryIndex = loop.entryIndex();
  loop.entry->successors.clear();
  loop.entry->addSuccessor(outer);
  outer->successors = {head};
  head->predecessors[entryIndex] = outer;
  for (Node* phi : head->phis)
    phi->inputs[entryIndex] = graph.newPhi(outer, phi->result, {phi->inputs[entryIndex], phi});
  Node* stop = computeStop(graph, outer, counter, counter.phi->inputs[entryIndex]);
  append(graph, outer, Op::Jump, Type::Void);

  Node* wholeTest = head->terminator()->inputs[0];
  Node* stripTest = graph.clone(*wholeTest);
  stripTest->inputs[stripTest->inputs[0] == counter.phi ? 1 : 0] = stop;
  head->insertBeforeTerminator(stripTest);
  head->terminator()->inputs[0] = stripTest;

  const size_t exitIndex = head->successors[0] == counter.body ? 1 : 0;
  Block* exit = std::exchange(head->successors[exitIndex], check);
  check->predecessors = {head};
  append(graph, check, Op::Branch, Type::Void, {wholeTest});
  exit->predecessors.clear();
  check->addSuccessor(exitIndex == 0 ? exit : again);
  check->addSuccessor(exitIndex == 0 ? again : exit);
  check->weights.assign(2, 1);
  check->weights[exitIndex] = 100;

  again->append(loop.poll);
  append(graph, again, Op::Jump, Type::Void);
  again->addSuccessor(outer);
}

} // namespace

void stripMineLoops(Compilation& compilation) {
  Graph& graph = compilation.graph;
  for (const Loop& loop : findLoops(graph, Dominators(graph))) {
    const std::optional<Counter> counter =
        loop.isInnermost && !loop.makesCalls && !loop.defersCollections ? findCounter(loop) : std::nullopt;
    // The head runs once more for each strip, so it must be free of effects.
    const auto isRepeatable = [&](const Node* node) {
      return node == loop.poll || node->has(kTraps | kEnds) || (!node->hasEffect() && !node->has(kCalls));
    };
    if (!counter || !cannotWrap(*counter) || !llvm::all_of(loop.head->nodes, isRepeatable)) continue;
    const bool isShort = isKnownToBeShort(loop, *counter);
    std::erase(loop.head->nodes, loop.poll);
    if (!isShort) stripMine(graph, loop, *counter);
  }
  graph.orderBlocks();
}

} // namespace hunch::optimizer
