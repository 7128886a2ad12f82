//     entry                                      entry
//     head:  i = phi(first, next)                outer: start = phi(first, i)
//            poll                                       stop = min(limit, start + strip)
//            branch i < limit, body, exit  =>    head:  i = phi(start, next)
//                                                       branch i < stop, body, check
//                                                check: branch i < limit, again, exit
//                                                again: poll; jump outer
#include "optimizer/passes/StripMineLoops.h"

#include "optimizer/Compilation.h"
#include "optimizer/passes/Loops.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

namespace {

using namespace ir;

constexpr int64_t kStripIterations = 8192;
/// A large body gets a shorter strip, so that a strip runs at most about this many nodes.
constexpr int64_t kStripNodes = 1 << 20;
/// A copy of no more elements than this takes as long as a few nodes.
constexpr int64_t kMostQuicklyCopied = 64;

/// Whether the time that the node takes grows with its data, as that of `Arrays.fill` does.
bool takesUnboundedTime(const Node* node) {
  const auto isSmall = [](const Node* count) { return count->isConstant() && count->bits() <= kMostQuicklyCopied; };
  if (node->is(Op::CopyElements)) return !isSmall(node->inputs.back());
  if (node->is(Op::NewArray)) return !isSmall(node->inputs[0]);
  return node->is(Op::CallLeaf) && !effectsOf(*node).isPure && &node->helper() != &runtime::kIdentityHash;
}

bool needsPollEachIteration(const Loop& loop) {
  return loop.makesCalls || loop.defersCollections ||
         llvm::any_of(loop.blocks, [](const Block* block) { return llvm::any_of(block->nodes, takesUnboundedTime); });
}

int64_t stripLengthOf(const Loop& loop) {
  return std::clamp<int64_t>(kStripNodes / static_cast<int64_t>(loop.nodeCount), 1, kStripIterations);
}

Node* append(Graph& graph, Block* block, Op op, Type result, llvm::ArrayRef<Node*> inputs = {}) {
  block->append(graph.newNode(op, result, inputs));
  return block->nodes.back();
}

/// About how many iterations the loop has, or more than a strip if that is not known.
int64_t countIterations(const Loop& loop, const Counter& counter) {
  const Node* first = counter.phi->inputs[loop.entryIndex()];
  if (!first->isConstant() || !counter.limit->isConstant()) return kStripIterations + 1;
  const __int128 steps = (__int128{counter.limit->bits()} - first->bits()) / counter.stride;
  return static_cast<int64_t>(std::clamp<__int128>(steps, 1, kStripIterations + 1));
}

/// The limit of the strip that begins at `start`.
Node* computeStop(Graph& graph, Block* outer, const Counter& counter, Node* start, int64_t iterations) {
  const Type type = start->result;
  const auto nearer = [&](Node* left, Node* right) {
    Node* node = append(graph, outer, Op::Math, type, {left, right});
    node->payload = counter.stride > 0 ? MathFunction::Min : MathFunction::Max;
    return node;
  };
  Node* from = nearer(start, graph.constant(type, counter.shortOfWrapping(iterations)));
  return nearer(append(graph, outer, Op::Add, type, {from, graph.constant(type, iterations * counter.stride)}),
                counter.limit);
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
  Node* stop = computeStop(graph, outer, counter, counter.phi->inputs[entryIndex], stripLengthOf(loop));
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

/// With no safepoint in the loop, an object that is alive as it starts stays so. LLVM would not vectorize around the
/// node.
void hoistKeepAlives(const Loop& loop, Block* entry) {
  const auto reachesSafepoint = [](const Node* node) { return effectsOf(*node).reachesSafepoint; };
  if (llvm::any_of(loop.blocks, [&](const Block* block) { return llvm::any_of(block->nodes, reachesSafepoint); }))
    return;
  for (Block* block : loop.blocks)
    std::erase_if(block->nodes, [&](Node* node) {
      if (!node->is(Op::KeepAlive) || !loop.isInvariant(node->inputs[0])) return false;
      entry->insertBeforeTerminator(node);
      return true;
    });
}

} // namespace

void stripMineLoops(Compilation& compilation) {
  Graph& graph = compilation.graph;
  // By its head, the iterations of a loop, multiplied by those of the loops inside it.
  llvm::DenseMap<const Block*, int64_t> lengths;
  for (const Loop& loop : findLoops(graph, Dominators(graph))) {
    int64_t longestInside = 1;
    for (const Block* block : loop.blocks) longestInside = std::max(longestInside, lengths.lookup(block));
    lengths[loop.head] = kStripIterations + 1;
    const std::optional<Counter> counter = needsPollEachIteration(loop) ? std::nullopt : findCounter(loop);
    // The head runs once more for each strip, so it must be free of effects.
    const auto isRepeatable = [&](const Node* node) {
      return node == loop.poll || node->is(Op::Guard) || node->endsBlock() || !effectsOf(*node).mustStay;
    };
    // A counter that wraps around before it passes its limit may never leave its strip.
    if (!counter || !counter->cannotWrap() || !llvm::all_of(loop.head->nodes, isRepeatable)) continue;
    const int64_t length = countIterations(loop, *counter) * longestInside;
    const bool isLong = length > stripLengthOf(loop);
    if (isLong && !loop.isInnermost) continue;
    std::erase(loop.head->nodes, loop.poll);
    const size_t entryIndex = loop.entryIndex();
    if (isLong)
      stripMine(graph, loop, *counter);
    else
      lengths[loop.head] = length;
    if (loop.isInnermost) hoistKeepAlives(loop, loop.head->predecessors[entryIndex]);
  }
  graph.orderBlocks();
}

} // namespace hunch::optimizer
