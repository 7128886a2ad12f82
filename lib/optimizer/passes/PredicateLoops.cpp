#include "optimizer/passes/PredicateLoops.h"

#include "optimizer/Compilation.h"
#include "optimizer/Fold.h"
#include "optimizer/passes/Loops.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

namespace {

using namespace ir;

/// A guard on a path that so many iterations take is all but sure to be reached, so it may as well fail early.
constexpr double kOftenShare = 0.2;

class Predication {
public:
  Predication(Compilation& compilation, const Loop& loop, const Dominators& dominators,
              llvm::ArrayRef<double> frequencies)
      : compilation_(compilation), graph_(compilation.graph), loop_(loop), dominators_(dominators),
        frequencies_(frequencies) {}

  void run() {
    for (Block* block : loop_.blocks) std::erase_if(block->nodes, [&](Node* node) { return hoist(*node); });
    counter_ = findCounter(loop_);
    if (!counter_ || !compilation_.speculates) return;
    for (Block* block : loop_.blocks)
      if (block != loop_.head && loop_.alwaysRuns(block, dominators_))
        std::erase_if(block->nodes, [&](Node* node) { return predicateRangeCheck(*node); });
    if (loop_.isInnermost && !loop_.makesCalls && !counter_->cannotWrap()) predicateLimit();
  }

private:
  bool isInvariant(const Node& node) const {
    return llvm::all_of(node.inputs, [&](const Node* input) { return loop_.isInvariant(input); });
  }

  /// A load is safe only after the checks of its object and index. Those come earlier in the order of the blocks, so
  /// each condition that stays in the loop is noted on the way, and what it tests is then not loaded from early.
  void noteCheckInLoop(const Node* condition) {
    if (condition->is(Op::Or) || condition->is(Op::And)) {
      for (const Node* part : condition->inputs) noteCheckInLoop(part);
    } else if (condition->is(Op::Below)) {
      checkedInLoop_.insert(condition->inputs[0]);
    } else {
      for (const Node* tested : condition->inputs) {
        if (tested->is(Op::CallLeaf)) noteCheckInLoop(tested);
        while (tested->is(Op::ClassOf) || tested->is(Op::Dispatch) || tested->is(Op::MirrorOf))
          tested = tested->inputs[0];
        if (tested->result == Type::Ref && !tested->isNull()) checkedInLoop_.insert(tested);
      }
    }
  }

  bool canMove(const Node& node) const {
    // What makes these safe may be a test of something other than their inputs.
    const bool isTied = node.is(Op::Div) || node.is(Op::Rem) || node.is(Op::Dispatch) || node.is(Op::CallLeaf);
    if (isTied || !isInvariant(node)) return false;
    const Effects effects = effectsOf(node);
    if (effects.needsChecks &&
        llvm::any_of(node.inputs, [&](const Node* input) { return checkedInLoop_.contains(input); }))
      return false;
    if (node.is(Op::LoadField) || node.is(Op::LoadElement)) return !loop_.writes.mayChange(node);
    return effects.isPure;
  }

  /// Whether the range check of this very element has been hoisted.
  bool isCheckedOnEntry(const Node& load) const {
    return llvm::any_of(loop_.entry->nodes, [&](const Node* node) {
      const Node* test = node->is(Op::Guard) && node->as<ExpectedValue>().value ? node->inputs[0] : nullptr;
      return test && test->is(Op::Below) && test->inputs[0] == load.inputs[1] && test->inputs[1]->is(Op::Length) &&
             test->inputs[1]->inputs[0] == load.inputs[0];
    });
  }

  bool mayLeaveLoop(const Node& guard) const {
    return !guard.staysInLoop && (compilation_.flags.RangeCheckElimination ||
                                  graph_.speculations[guard.speculation].kind != runtime::SpeculationKind::InRange);
  }

  bool hoist(Node& node) {
    const bool alwaysRuns = loop_.alwaysRuns(node.block, dominators_);
    const bool runsOften = frequencies_[node.block->id] >= kOftenShare * frequencies_[loop_.head->id];
    if (node.is(Op::Guard) && mayLeaveLoop(node) && (alwaysRuns || runsOften) && isInvariant(node)) {
      makePredicate(node);
      return true;
    }
    if (node.is(Op::Guard) || node.is(Op::Branch)) noteCheckInLoop(node.inputs[0]);
    if (!canMove(node) || (!alwaysRuns && node.is(Op::LoadElement) && !isCheckedOnEntry(node))) return false;
    loop_.entry->insertBeforeTerminator(&node);
    return true;
  }

  void makePredicate(Node& guard) {
    runtime::Speculation bet = graph_.speculations[guard.speculation];
    if (bet.kind != runtime::SpeculationKind::LoopPredicate) {
      // The guard's own bet is still being made, and is reported beside this one.
      compilation_.hoistedSpeculations.push_back(guard.speculation);
      bet.evidence = std::string(nameOf(bet.kind)) + " holds for the whole loop";
      bet.kind = runtime::SpeculationKind::LoopPredicate;
      guard.speculation = graph_.speculations.size();
      graph_.speculations.push_back(std::move(bet));
    }
    if (!entryState_) entryState_ = onEntry(loop_.poll->state);
    guard.state = entryState_;
    loop_.entry->insertBeforeTerminator(&guard);
  }

  /// A value or a state of the loop's head, as it is before the first iteration.
  Node* onEntry(Node* node) {
    if (node && node->is(Op::Phi) && node->block == loop_.head) return node->inputs[loop_.entryIndex()];
    if (!node || node->result != Type::State) return node;
    Node* copy = graph_.clone(*node);
    for (Node*& input : copy->inputs) input = onEntry(input);
    copy->state = onEntry(copy->state);
    return copy;
  }

  Node* emit(Op op, Type result, llvm::ArrayRef<Node*> inputs) {
    Node* node = graph_.newNode(op, result, inputs);
    if (Node* folded = fold(graph_, *node)) return folded;
    loop_.entry->insertBeforeTerminator(node);
    return node;
  }

  Node* widen(Node* value) { return emit(Op::Convert, Type::Long, {value}); }

  /// Whether `index` is the counter, with invariants added and at most one constant factor, which keeps it within a
  /// long.
  bool isLinear(const Node* index, bool mayScale = true, unsigned depth = 0) const {
    if (index == counter_->phi) return true;
    if (depth > 4 || index->inputs.size() != 2) return false;
    const Node* left = index->inputs[0];
    const Node* right = index->inputs[1];
    if (index->is(Op::Add) || index->is(Op::Sub))
      return loop_.isInvariant(left) ? isLinear(right, mayScale, depth + 1)
                                     : loop_.isInvariant(right) && isLinear(left, mayScale, depth + 1);
    const bool scales = right->isConstant() && ((index->is(Op::Mul) && std::abs(right->bits()) <= 1 << 16) ||
                                                (index->is(Op::Shl) && right->bits() >= 0 && right->bits() <= 16));
    return mayScale && scales && isLinear(left, false, depth + 1);
  }

  /// The exact value of a linear index when the counter is `at`, a long.
  Node* evaluate(Node* index, Node* at) {
    if (index == counter_->phi) return at;
    if (loop_.isInvariant(index)) return widen(index);
    Node* right = index->is(Op::Shl) ? index->inputs[1] : evaluate(index->inputs[1], at);
    return emit(index->op, Type::Long, {evaluate(index->inputs[0], at), right});
  }

  // A linear index is monotonic, so it is in range throughout if it is at the counter's first and last values.
  bool predicateRangeCheck(Node& guard) {
    if (!guard.is(Op::Guard) || !mayLeaveLoop(guard) || !guard.as<ExpectedValue>().value ||
        !guard.inputs[0]->is(Op::Below))
      return false;
    Node* index = guard.inputs[0]->inputs[0];
    Node* length = guard.inputs[0]->inputs[1];
    if (!isLinear(index) || !loop_.isInvariant(length)) return false;

    const auto constant = [&](int64_t value) { return graph_.constant(Type::Long, value); };
    const bool rises = counter_->stride > 0;
    Node* first = widen(onEntry(counter_->phi));
    Node* bound = emit(Op::Add, Type::Long,
                       {widen(counter_->limit), constant(counter_->includesLimit ? 0
                                                         : rises                 ? -1
                                                                                 : 1)});
    Node* last = bound;
    if (std::abs(counter_->stride) > 1) {
      Node* overshoot =
          emit(Op::Rem, Type::Long, {emit(Op::Sub, Type::Long, {bound, first}), constant(counter_->stride)});
      last = emit(Op::Sub, Type::Long, {bound, overshoot});
    }
    const auto isInRange = [&](Node* at) { return emit(Op::Below, Type::Bool, {evaluate(index, at), widen(length)}); };
    Node* holds = emit(Op::And, Type::Bool, {isInRange(first), isInRange(last)});
    if (counter_->includesLimit || std::abs(counter_->stride) > 1) {
      // A counter that wrapped around would go on past `last`.
      Node* after = emit(Op::Add, Type::Long, {last, constant(counter_->stride)});
      holds = emit(Op::And, Type::Bool,
                   {holds, emit(Op::Equal, Type::Bool, {after, widen(emit(Op::Convert, Type::Int, {after}))})});
    }
    Node* neverRuns = emit(Op::Less, Type::Bool, {rises ? bound : first, rises ? first : bound});
    guard.inputs[0] = emit(Op::Or, Type::Bool, {neverRuns, holds});
    makePredicate(guard);

    noteThatCounterNeverWraps();
    const bool isOneStep = index->inputs.size() == 2 && llvm::is_contained(index->inputs, counter_->phi);
    if (isOneStep && index != counter_->phi && index->block != loop_.head) index->neverWraps = true;
    return true;
  }

  /// Bets that the limit is not within a stride of the end of its type, so that the loop can lose its poll.
  void predicateLimit() {
    if (loop_.poll->staysInLoop || counter_->limit->isConstant()) return;
    Node* ends[] = {counter_->limit, graph_.constant(counter_->limit->result, counter_->shortOfWrapping(1))};
    if (counter_->stride < 0) std::swap(ends[0], ends[1]);
    Node* guard = graph_.newNode(Op::Guard, Type::Void, {emit(Op::Less, Type::Bool, ends)}, ExpectedValue{true});
    guard->speculation = graph_.speculations.size();
    runtime::Speculation& bet = graph_.speculations.emplace_back(runtime::SpeculationKind::LoopPredicate);
    bet.evidence = "the counter does not wrap around";
    bet.path = pathOf(loop_.poll->state);
    makePredicate(*guard);
    noteThatCounterNeverWraps();
  }

  void noteThatCounterNeverWraps() {
    counter_->phi->neverWraps = true;
    for (Node* next : counter_->phi->inputs) next->neverWraps |= !loop_.isInvariant(next) && next->block != loop_.head;
  }

  Compilation& compilation_;
  Graph& graph_;
  const Loop& loop_;
  const Dominators& dominators_;
  llvm::ArrayRef<double> frequencies_;
  std::optional<Counter> counter_;
  Node* entryState_ = nullptr;
  llvm::DenseSet<const Node*> checkedInLoop_;
};

} // namespace

void predicateLoops(Compilation& compilation) {
  const Dominators dominators(compilation.graph);
  const std::vector<Loop> loops = findLoops(compilation.graph, dominators);
  const std::vector<double> frequencies = estimateFrequencies(compilation.graph, loops);
  // Across a call every value lives on the stack, so little is gained by computing it early.
  const auto callsOften = [&](const Loop& loop) {
    constexpr double kRareShare = 0.1;
    return llvm::any_of(loop.blocks, [&](const Block* block) {
      return frequencies[block->id] > kRareShare * frequencies[loop.head->id] &&
             llvm::any_of(block->nodes,
                          [](const Node* node) { return node->is(Op::Invoke) || node->is(Op::CallRuntime); });
    });
  };
  for (const Loop& loop : loops)
    if (!callsOften(loop)) Predication(compilation, loop, dominators, frequencies).run();
}

} // namespace hunch::optimizer
