#include "optimizer/build/guests/GuestBranches.h"

#include "optimizer/build/Bets.h"
#include "optimizer/build/Exceptions.h"
#include "runtime/NumberConstant.h"

namespace hunch::optimizer {

using namespace ir;
using bytecode::Opcode;

namespace {

/// The guest's instructions that may be compiled for a function in all, while its paths are still being pruned.
constexpr size_t kMostRecompiled = 600;
constexpr unsigned kLongestJump = 30;

/// The number that the instruction pushes, if it only loads a local or a constant.
Node* numberPushedBy(Scope& scope, const bytecode::Instruction& push) {
  if (push.opcode >= Opcode::Iload && push.opcode <= Opcode::Dload) return scope.frame[push.operand];
  const std::optional<runtime::NumberConstant> number = runtime::numberConstantOf(push, scope.pool());
  return number ? scope.graph.constant(typeOf(number->type), number->value) : nullptr;
}

/// The same frames, with zeros for their values.
Node* withoutValues(Graph& graph, const Node* state) {
  if (!state) return nullptr;
  Node* frame = graph.clone(*state);
  for (Node*& slot : frame->inputs)
    if (slot) slot = graph.zero(slot->result);
  frame->state = withoutValues(graph, state->state);
  return frame;
}

/// Whether the code comes back to a loop's head, or returns, with no call and no allocation.
bool onlyJumps(std::span<const uint8_t> code, uint32_t bci) {
  for (unsigned steps = 0; steps < kLongestJump; ++steps) {
    const bytecode::Instruction next = bytecode::decode(code, bci);
    if (bytecode::isReturn(next.opcode) || (next.opcode == Opcode::Goto && std::cmp_less_equal(next.operand, bci)))
      return true;
    if (bytecode::isInvoke(next.opcode) || next.opcode == Opcode::New) return false;
    if (next.opcode != Opcode::Goto && !bytecode::fallsThrough(next.opcode)) return false;
    bci = next.opcode == Opcode::Goto ? next.operand : next.next();
  }
  return false;
}

} // namespace

bool selectNumber(Scope& scope, Test taken) {
  const std::span<const uint8_t> code = scope.body.code.bytes;
  const bytecode::Instruction first = bytecode::decode(code, scope.instruction().next());
  const bytecode::Instruction second = bytecode::decode(code, scope.instruction().operand);
  Node* ifNotTaken = numberPushedBy(scope, first);
  if (!ifNotTaken) return false;
  const bytecode::Instruction jump = bytecode::decode(code, first.next());
  if (jump.opcode != Opcode::Goto || jump.next() != second.bci || std::cmp_not_equal(jump.operand, second.next()))
    return false;
  Node* ifTaken = numberPushedBy(scope, second);
  if (!ifTaken) return false;
  // Any other pair of constants may be the two ways of a guest's branch.
  if (ifTaken->isConstant() && ifNotTaken->isConstant() && (ifTaken->bits() | ifNotTaken->bits()) != 1) return false;
  if (!taken.sense) std::swap(ifTaken, ifNotTaken);
  scope.frame.push(scope.builder.emit(Op::Select, ifTaken->result, {taken.condition, ifTaken, ifNotTaken}));
  scope.jumpTo(second.next());
  return true;
}

std::optional<bool> pruneThrow(Scope& scope, Test taken) {
  const std::span<const uint8_t> code = scope.body.code.bytes;
  const uint32_t target = scope.instruction().operand;
  const bool throwsIfTaken = bytecode::leadsToThrow(code, target);
  const uint32_t throwing = throwsIfTaken ? target : scope.instruction().next();
  if (!scope.flags.PruneBranches || scope.builder.isScouting || !bytecode::leadsToThrow(code, throwing))
    return std::nullopt;
  const auto hasThrown = [&](const profile::ProfileSnapshot& profile) {
    const profile::BranchCounts counts = profile.branchAt(scope.bci());
    return (throwsIfTaken ? counts.taken : counts.notTaken) != 0;
  };
  Bets bets(scope);
  if (hasThrown(scope.profile()) || !bets.allows(SpeculationKind::NoThrow) || !scope.body.code.handlers.empty() ||
      Exceptions(scope).areHandled())
    return std::nullopt;

  Block* goesOn = scope.builder.branch(throwsIfTaken ? taken : !taken, 1, Builder::kLikely);
  const uint32_t bet = bets.record(SpeculationKind::NoThrow, "it has never thrown");
  const AbstractFrame::Contents before = scope.frame.save();
  scope.frame.begin({.bci = throwing});
  Node* trap = scope.builder.end(Op::Trap)->terminator();
  trap->speculation = bet;
  trap->state = scope.frame.state(runtime::ResumeMode::Execute);
  trap->state->state = withoutValues(scope.graph, trap->state->state);
  scope.frame.restore(before);
  scope.builder.block = goesOn;
  return !throwsIfTaken;
}

bool isCheaperToKeep(Scope& scope, uint32_t bci) {
  if (!scope.version().isForPosition() || !onlyJumps(scope.body.code.bytes, bci)) return false;
  return (scope.builder.compilation.retirements + 1) * scope.view.guests.sizeOf(scope.graph.version.whole()) >
         kMostRecompiled;
}

} // namespace hunch::optimizer
