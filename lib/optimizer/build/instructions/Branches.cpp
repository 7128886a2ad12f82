#include "optimizer/build/instructions/Branches.h"

#include "optimizer/build/Bets.h"

#include <fmt/format.h>

#include "optimizer/build/Probes.h"
#include "optimizer/build/guests/GuestBranches.h"
#include <map>

namespace hunch::optimizer {

using namespace ir;
using bytecode::Opcode;

namespace {

/// Fewer observations than this do not show that a path is never taken.
constexpr uint64_t kMinimumEvidence = 16;

Test parseCondition(Scope& scope) {
  Builder& builder = scope.builder;
  const Opcode opcode = scope.instruction().opcode;
  Node* top = scope.frame.pop();
  if (opcode >= Opcode::Ifnull) return {builder.isNull(top).condition, opcode == Opcode::Ifnull};
  if (opcode <= Opcode::Ifle) return compareInts(builder, opcode, top, scope.graph.intConstant(0));
  if (opcode >= Opcode::IfAcmpeq)
    return {builder.compare(Op::Equal, scope.frame.pop(), top).condition, opcode == Opcode::IfAcmpeq};
  constexpr int kToUnary = static_cast<int>(Opcode::Ifeq) - static_cast<int>(Opcode::IfIcmpeq);
  return compareInts(builder, static_cast<Opcode>(static_cast<int>(opcode) + kToUnary), scope.frame.pop(), top);
}

bool mayTestCounter(const Scope& scope, const Node& condition) {
  return scope.blocks.headsLoop() && condition.is(Op::Less) && llvm::any_of(condition.inputs, [&](const Node* input) {
           return input->is(Op::Phi) && input->block == scope.builder.block;
         });
}

/// Goes one way, with what the test has shown about an object.
void follow(Scope& scope, Test taken, bool isTaken) {
  const Node* condition = taken.condition;
  const bool outcome = isTaken == taken.sense;
  if (condition->is(Op::InstanceOf) && outcome)
    scope.frame.learn(condition->inputs[0], {&condition->type(), condition->type().isLeaf(), true});
  if (condition->is(Op::Equal) && condition->inputs[1]->isNull() && !outcome)
    scope.frame.learn(condition->inputs[0], {.isNonNull = true});
  scope.jumpTo(isTaken ? scope.instruction().operand : scope.instruction().next());
}

bool mayPrune(const Scope& scope) { return scope.flags.PruneBranches && !scope.builder.isScouting; }

void prune(Scope& scope, Test holds, SpeculationKind kind, std::string evidence) {
  if (!mayTestCounter(scope, *holds.condition)) return Bets(scope).guard(holds, kind, std::move(evidence));
  // The loop passes know a counter by the branch that ends the loop's head, so this stays a branch.
  Block* stays = scope.builder.branch(!holds, 1, Builder::kLikely);
  Bets(scope).trap(kind, std::move(evidence));
  scope.builder.block = stays;
}

/// Goes on one way alone, if `counts` has no run of the other and that bet is worth making. Returns whether it did.
bool followOneSide(Scope& scope, Test taken, profile::BranchCounts counts, SpeculationKind kind) {
  const bool isTaken = counts.taken != 0;
  const uint32_t unseen = isTaken ? scope.instruction().next() : scope.instruction().operand;
  if ((isTaken && counts.notTaken != 0) || !mayPrune(scope) || isCheaperToKeep(scope, unseen) ||
      !Bets(scope).allows(kind))
    return false;
  prune(scope, isTaken ? taken : !taken, kind,
        fmt::format("went the same way {} times{}", counts.taken + counts.notTaken,
                    kind == SpeculationKind::SettledBranch ? " in the draft" : ""));
  follow(scope, taken, isTaken);
  return true;
}

/// What the draft has counted, if that is enough to go by.
std::optional<profile::BranchCounts> countsInDraft(Scope& scope) {
  const Probes probes(scope);
  const profile::BranchCounts counts = {.taken = probes.countOf(Probes::Purpose::Taken).value_or(0),
                                        .notTaken = probes.countOf(Probes::Purpose::NotTaken).value_or(0)};
  return probes.isEvidence(counts.taken + counts.notTaken) ? std::optional(counts) : std::nullopt;
}

} // namespace

Test compareInts(Builder& builder, Opcode unaryOpcode, Node* left, Node* right) {
  // For floating point, the one of `<` and `>` that holds for NaN is the negation of an ordered comparison.
  int32_t unordered = 0;
  if (left->is(Op::Compare) && right->isConstant(0)) {
    unordered = isFloatingPoint(left->inputs[0]->result) ? left->as<NanResult>().value : 0;
    right = left->inputs[1];
    left = left->inputs[0];
  }
  const auto less = [&](Node* a, Node* b, bool holdsForNan) {
    return holdsForNan ? !builder.compare(Op::LessOrEqual, b, a) : builder.compare(Op::Less, a, b);
  };
  const auto equal = [&] {
    const bool testsFlag = right->isConstant(0) && left->is(Op::Select) && left->result == Type::Int &&
                           left->inputs[1]->isConstant() && left->inputs[2]->isConstant() &&
                           left->inputs[1]->isConstant(0) != left->inputs[2]->isConstant(0);
    return testsFlag ? Test{left->inputs[0], left->inputs[1]->isConstant(0)} : builder.compare(Op::Equal, left, right);
  };
  switch (unaryOpcode) {
  case Opcode::Ifeq: return equal();
  case Opcode::Ifne: return !equal();
  case Opcode::Iflt: return less(left, right, unordered < 0);
  case Opcode::Ifge: return !less(left, right, unordered < 0);
  case Opcode::Ifgt: return less(right, left, unordered > 0);
  default: return !less(right, left, unordered > 0);
  }
}

void parseBranch(Scope& scope) {
  const Test taken = parseCondition(scope);
  if (taken.condition->isConstant()) {
    scope.blocks.noteDecided();
    return follow(scope, taken, taken.isKnown(true));
  }
  if (scope.isInGuest && selectNumber(scope, taken)) return;
  if (const std::optional<bool> isTaken = scope.isInGuest ? pruneThrow(scope, taken) : std::nullopt)
    return follow(scope, taken, *isTaken);

  const profile::BranchCounts counts = scope.profile().branchAt(scope.bci());
  const uint64_t total = counts.taken + counts.notTaken;
  // A version for one call has run too briefly to rule out a way that the main version has taken.
  const profile::BranchCounts shared =
      scope.heedsSharedProfile() ? scope.sharedProfile().branchAt(scope.bci()) : counts;
  const bool isOneSided =
      total >= kMinimumEvidence && (counts.taken + shared.taken == 0 || counts.notTaken + shared.notTaken == 0);
  if (isOneSided && followOneSide(scope, taken, counts, SpeculationKind::PrunedBranch)) return;
  const std::optional<profile::BranchCounts> drafted = countsInDraft(scope);
  // A way that has cost the method its code once is kept, however rare.
  if (drafted && scope.flags.BetOnSettledBranches && Probes(scope).hasSeenWholeCalls() &&
      Bets(scope).allows(SpeculationKind::PrunedBranch) &&
      followOneSide(scope, taken, *drafted, SpeculationKind::SettledBranch))
    return;

  const AbstractFrame::Contents before = scope.frame.save();
  const profile::BranchCounts weights = drafted.value_or(counts);
  Block* other = scope.builder.branch(taken, weights.taken + 1, weights.notTaken + 1);
  Probes(scope).count(Probes::Purpose::Taken);
  follow(scope, taken, true);
  scope.frame.restore(before);
  scope.builder.block = other;
  Probes(scope).count(Probes::Purpose::NotTaken);
  follow(scope, taken, false);
}

void parseSwitch(Scope& scope) {
  const bytecode::SwitchTable table(scope.body.code.bytes, scope.bci());
  const auto targetOf = [&](uint32_t index) {
    return index < table.size() ? table.target(index) : table.defaultTarget();
  };
  Node* value = scope.frame.pop();
  if (value->isConstant()) {
    scope.blocks.noteDecided();
    return scope.jumpTo(targetOf(table.indexOf(static_cast<int32_t>(value->bits()))));
  }

  std::map<uint32_t, uint64_t> countOfTarget;
  uint64_t total = 0;
  for (uint32_t i = 0; i <= table.size(); ++i) {
    const uint64_t count = scope.profile().caseCountAt(scope.bci(), i);
    countOfTarget[targetOf(i)] += count;
    total += count;
  }

  const bool prunes = !scope.heedsSharedProfile() && total >= kMinimumEvidence && mayPrune(scope);
  Block* source = scope.builder.end(Op::Switch, {value});
  std::map<uint32_t, uint32_t> successorOfTarget;
  const auto addSuccessor = [&](uint32_t target, uint64_t count) {
    successorOfTarget[target] = source->successors.size();
    scope.builder.block = scope.graph.newBlock();
    source->addSuccessor(scope.builder.block);
    source->weights.push_back(count + 1);
    const bool traps = count == 0 && prunes &&
                       Bets(scope).trap(SpeculationKind::PrunedBranch, fmt::format("never taken in {} runs", total));
    if (!traps) scope.jumpTo(target);
  };
  for (const auto [target, count] : countOfTarget)
    if (target != table.defaultTarget()) addSuccessor(target, count);
  addSuccessor(table.defaultTarget(), countOfTarget[table.defaultTarget()]);
  for (uint32_t i = 0; i < table.size(); ++i)
    if (table.target(i) != table.defaultTarget())
      source->cases.push_back({table.key(i), successorOfTarget[table.target(i)]});
}

} // namespace hunch::optimizer
