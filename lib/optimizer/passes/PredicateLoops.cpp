#include "optimizer/passes/PredicateLoops.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "optimizer/Compilation.h"
#include "optimizer/passes/LinearTests.h"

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
    LinearTests tests(graph_, loop_, *counter_);
    for (Block* block : loop_.blocks)
      if (block != loop_.head && loop_.alwaysRuns(block, dominators_))
        std::erase_if(block->nodes, [&](Node* node) { return predicateLinearTest(*node, tests); });
    if (loop_.isInnermost && !loop_.makesCalls && !counter_->cannotWrap()) predicateLimit(tests);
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
    if (node.is(Op::LoadField) || node.is(Op::LoadElement) || node.is(Op::GuestThread))
      return !loop_.writes.mayChange(node);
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

  /// Whether the program would throw if the guard failed. Any other test of the counter is likely to change sooner or
  /// later, and until then the loop should run.
  bool isCheck(const Node& guard) const {
    const runtime::Speculation& bet = graph_.speculations[guard.speculation];
    if (bet.kind != runtime::SpeculationKind::PrunedBranch) return true;
    const runtime::CodePosition& at = bet.path.front();
    const std::span<const uint8_t> code = compilation_.view.links.useBodyOf(*at.version).code.bytes;
    const bytecode::Instruction branch = bytecode::decode(code, at.bci);
    return bytecode::isConditionalBranch(branch.opcode) &&
           (bytecode::leadsToThrow(code, branch.next()) || bytecode::leadsToThrow(code, branch.operand));
  }

  bool predicateLinearTest(Node& guard, LinearTests& tests) {
    if (!guard.is(Op::Guard) || guard.staysInLoop || !compilation_.flags.RangeCheckElimination) return false;
    const Node& test = *guard.inputs[0];
    const bool expected = guard.as<ExpectedValue>().value;
    Node* compared = tests.findCompared(test, expected);
    if (compared && !isCheck(guard)) return false;
    Node* covering = compared ? tests.coverComparison(test, expected) : expected ? tests.coverAlignment(test) : nullptr;
    if (!covering) return false;
    guard.inputs[0] = covering;
    guard.payload = ExpectedValue{true};
    makePredicate(guard);
    if (!compared) return true;

    noteThatCounterNeverWraps();
    const bool isOneStep = compared->inputs.size() == 2 && llvm::is_contained(compared->inputs, counter_->phi);
    if (isOneStep && compared != counter_->phi && compared->block != loop_.head) compared->neverWraps = true;
    return true;
  }

  /// Bets that the limit is not within a stride of the end of its type, so that the loop can lose its poll.
  void predicateLimit(LinearTests& tests) {
    if (loop_.poll->staysInLoop || counter_->limit->isConstant()) return;
    Node* ends[] = {counter_->limit, graph_.constant(counter_->limit->result, counter_->shortOfWrapping(1))};
    if (counter_->stride < 0) std::swap(ends[0], ends[1]);
    Node* guard = graph_.newNode(Op::Guard, Type::Void, {tests.emit(Op::Less, Type::Bool, ends)}, ExpectedValue{true});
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
