// Blocks are parsed in reverse postorder, so that all the forward edges into one are known when its turn comes. A loop
// head gets a phi for each slot that its loop may change. Where a loop has two ways in, an edge can reach a block that
// has had its turn; the block is then parsed again, as a copy.
#include "ir/SlotType.h"
#include "optimizer/Fold.h"
#include "optimizer/build/MethodParser.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

using namespace ir;
using bytecode::Opcode;
using runtime::ResumeMode;

namespace {

/// Fewer observations than this do not show that a path is never taken.
constexpr uint64_t kMinimumEvidence = 16;

/// Traps may build frames of this size in all without a check of their own.
constexpr size_t kUncheckedFrameBytes = 32 * kKiB;

} // namespace

MethodParser::MethodParser(Builder& builder, runtime::MethodVersion& version, MethodParser* caller, double frequency)
    : builder_(builder), graph_(builder.graph), flags_(builder.compilation.flags), version_(version),
      method_(*version.method), code_(version.code()), flow_(version.body->flow()),
      profile_(builder.profileOf(version)), caller_(caller), frequency_(frequency),
      callerState_(caller ? caller->frameState(ResumeMode::AfterCall) : nullptr),
      blocks_(flow_, code_, caller ? std::nullopt : graph_.osrBci), incoming_(blocks_.size()), loops_(blocks_.size()),
      slots_(code_.maxLocals + code_.maxStack), depth_(code_.maxLocals), depthBefore_(depth_) {}

void MethodParser::parseRoot() {
  if (graph_.osrBci) {
    parseOsrEntry();
    parseBlocks();
  } else {
    std::vector<Node*> arguments;
    Slots slots(code_.maxLocals);
    const auto addArgument = [&](Stamp stamp) {
      const size_t index = arguments.size();
      Node* argument = builder_.emit(Op::Parameter, typeOf(method_.argumentTypes[index]));
      argument->number = static_cast<int64_t>(index);
      argument->stamp = stamp;
      slots[method_.slotOfArgument[index]] = arguments.emplace_back(argument);
    };
    if (!method_.isStatic()) addArgument({method_.holder, method_.holder->isLeaf(), true});
    bytecode::forEachParameter(method_.descriptor,
                               [&](std::string_view type) { addArgument(declaredStamp(*method_.holder, type)); });
    Node* check = builder_.emit(Op::CheckStack, Type::Void);
    check->number = version_.interpreterFrameBytes > kUncheckedFrameBytes ? version_.interpreterFrameBytes : 0;
    check->state = newFrame(std::move(slots), nullptr, ResumeMode::AtEntry);
    parseBody(arguments);
  }
  if (Node* exception = mergeUnwinding()) {
    Node* rethrow = builder_.emit(Op::CallRuntime, Type::Void, {exception}, &runtime::kThrow);
    rethrow->state = newFrame(Slots(code_.maxLocals), nullptr, ResumeMode::AtEntry);
    builder_.end(Op::Unreachable);
  }
}

void MethodParser::parseOsrEntry() {
  Slots slots;
  const auto load = [&](Type type) {
    Node* value = builder_.emit(Op::OsrSlot, type);
    value->number = static_cast<int64_t>(slots.size());
    return value;
  };
  for (const bytecode::SlotKind kind : flow_.slotsAt(*graph_.osrBci))
    slots.push_back(kind == bytecode::SlotKind::Dead ? nullptr : load(typeOf(kind)));
  if (method_.flags.isSynchronized()) lockedObject_ = load(Type::Ref);
  incoming_[blocks_.first()].push_back(leave(std::move(slots)));
  pending_.emplace(blocks_[blocks_.first()].rank, blocks_.first());
}

Node* MethodParser::parseBody(Nodes arguments) {
  for (size_t i = 0; i < method_.argumentCount; ++i) slots_[method_.slotOfArgument[i]] = arguments[i];
  if (method_.flags.isSynchronized()) lockForMethod(arguments);
  if (method_.isConstructor() && llvm::any_of(method_.holder->fields, [](const runtime::Field& field) {
        return field.flags.isFinal() && !field.isStatic();
      }))
    objectWithFinalFields_ = arguments[0];
  jumpTo(0);
  parseBlocks();
  return returns_.empty() ? nullptr : merge(std::move(returns_))[0];
}

void MethodParser::parseBlocks() {
  while (!pending_.empty()) {
    block_ = pending_.extract(pending_.begin()).value().second;
    instruction_ = {.bci = blocks_.bciOf(block_)};
    restore(merge(std::exchange(incoming_[block_], {})));
    if (blocks_[block_].headsLoop) openLoop(block_);
    if (blocks_.isLanding(block_))
      jumpTo(bci());
    else
      parseBlock(block_);
  }
}

void MethodParser::parseBlock(uint32_t block) {
  const uint32_t end = flow_.blocks()[block].end;
  parseInstructions(bci(), end);
  if (builder_.block) jumpTo(end);
}

void MethodParser::parseInstructions(uint32_t start, uint32_t end) {
  for (uint32_t next = start; builder_.block && next < end; next = instruction_.next()) {
    instruction_ = bytecode::decode(code_.bytes, next);
    depthBefore_ = depth_;
    stateBefore_ = nullptr;
    parseInstruction();
  }
}

void MethodParser::openLoop(uint32_t block) {
  Loop& loop = loops_[block];
  loop = {graph_.newBlock(), Slots(depth_)};
  builder_.end(Op::Jump)->addSuccessor(loop.head);
  builder_.block = loop.head;
  const std::optional<bytecode::BitSet>& written = blocks_[block].writtenLocals;
  for (size_t i = 0; i < depth_; ++i)
    if (slots_[i] && (i >= code_.maxLocals || !written || written->test(i)))
      slots_[i] = loop.phis[i] = graph_.newPhi(loop.head, slots_[i]->result, {slots_[i]});
  depthBefore_ = depth_;
  stateBefore_ = nullptr;
  Node* poll = builder_.emit(Op::Poll, Type::Void);
  poll->state = frameState(ResumeMode::Execute);
  poll->staysInLoop = !mayBet(SpeculationKind::LoopPredicate);
}

void MethodParser::jumpTo(uint32_t bci) {
  const uint32_t target = blocks_.targetOf(block_, bci);
  const Loop& loop = loops_[target];
  if (!loop.head) {
    incoming_[target].push_back(leave(liveSlots(bci, depth_)));
    pending_.emplace(blocks_[target].rank, target);
    return;
  }
  builder_.end(Op::Jump)->addSuccessor(loop.head);
  for (size_t i = 0; i < loop.phis.size(); ++i)
    if (loop.phis[i]) loop.phis[i]->inputs.push_back(slots_[i]);
}

MethodParser::Slots MethodParser::merge(std::vector<Edge> edges) {
  if (edges.size() == 1) {
    builder_.block = edges[0].block;
    return std::move(edges[0].slots);
  }
  Block* joined = graph_.newBlock();
  for (const Edge& edge : edges) {
    builder_.block = edge.block;
    builder_.end(Op::Jump)->addSuccessor(joined);
  }
  builder_.block = joined;
  Slots slots = edges[0].slots;
  llvm::SmallVector<Node*> values;
  for (size_t i = 0; i < slots.size(); ++i) {
    values.clear();
    for (const Edge& edge : edges) values.push_back(edge.slots[i]);
    if (llvm::all_equal(values)) continue;
    Stamp stamp = values[0]->stamp;
    for (const Node* value : values) stamp = meet(stamp, value->stamp);
    if (llvm::all_equal(llvm::map_range(values, unrefined))) {
      slots[i] = builder_.refine(unrefined(values[0]), stamp);
    } else {
      slots[i] = graph_.newPhi(joined, values[0]->result, values);
      slots[i]->stamp = stamp;
    }
  }
  return slots;
}

/// `unaryOpcode` is the `if` that would make the same comparison with zero.
Test MethodParser::compareInts(Opcode unaryOpcode, Node* left, Node* right) {
  // For floating point, the one of `<` and `>` that holds for NaN is the negation of an ordered comparison.
  int64_t unordered = 0;
  if (left->is(Op::Compare) && right->isConstant(0)) {
    unordered = isFloatingPoint(left->inputs[0]->result) ? left->number : 0;
    right = left->inputs[1];
    left = left->inputs[0];
  }
  const auto less = [&](Node* a, Node* b, bool holdsForNan) {
    return holdsForNan ? !builder_.compare(Op::LessOrEqual, b, a) : builder_.compare(Op::Less, a, b);
  };
  const auto equal = [&] {
    const bool testsFlag = right->isConstant(0) && left->is(Op::Select) && left->result == Type::Int &&
                           left->inputs[1]->isConstant() && left->inputs[2]->isConstant() &&
                           left->inputs[1]->isConstant(0) != left->inputs[2]->isConstant(0);
    return testsFlag ? Test{left->inputs[0], left->inputs[1]->isConstant(0)} : builder_.compare(Op::Equal, left, right);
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

Test MethodParser::parseCondition() {
  const Opcode opcode = instruction_.opcode;
  Node* top = pop();
  if (opcode >= Opcode::Ifnull) return {builder_.isNull(top).condition, opcode == Opcode::Ifnull};
  if (opcode <= Opcode::Ifle) return compareInts(opcode, top, graph_.intConstant(0));
  if (opcode >= Opcode::IfAcmpeq)
    return {builder_.compare(Op::Equal, pop(), top).condition, opcode == Opcode::IfAcmpeq};
  constexpr int kToUnary = static_cast<int>(Opcode::Ifeq) - static_cast<int>(Opcode::IfIcmpeq);
  return compareInts(static_cast<Opcode>(static_cast<int>(opcode) + kToUnary), pop(), top);
}

bool MethodParser::mayTestCounter(const Node& condition) const {
  return blocks_[block_].headsLoop && condition.is(Op::Less) && llvm::any_of(condition.inputs, [&](const Node* input) {
           return input->is(Op::Phi) && input->block == builder_.block;
         });
}

void MethodParser::parseBranch() {
  const Test taken = parseCondition();
  const auto follow = [&](bool isTaken) {
    const Node* condition = taken.condition;
    const bool outcome = isTaken == taken.sense;
    if (condition->is(Op::InstanceOf) && outcome)
      learn(condition->inputs[0], {condition->type, condition->type->isLeaf(), true});
    if (condition->is(Op::Equal) && condition->inputs[1]->isNull() && !outcome)
      learn(condition->inputs[0], {.isNonNull = true});
    jumpTo(isTaken ? instruction_.operand : instruction_.next());
  };
  if (taken.condition->isConstant()) return follow(taken.isKnown(true));

  const profile::BranchCounts counts = profile_.branchAt(bci());
  const uint64_t total = counts.taken + counts.notTaken;
  // A copy has run too briefly to rule out what its original has done.
  const profile::BranchCounts shared = !version_.isMain() ? sharedProfile().branchAt(bci()) : counts;
  const bool isOneSided =
      total >= kMinimumEvidence && (counts.taken + shared.taken == 0 || counts.notTaken + shared.notTaken == 0);
  if (isOneSided && flags_.PruneBranches && mayBet(SpeculationKind::PrunedBranch)) {
    const bool isTaken = counts.taken != 0;
    const Test holds = isTaken ? taken : !taken;
    std::string evidence = fmt::format("went the same way {} times", total);
    if (mayTestCounter(*taken.condition)) {
      // The loop passes know a counter by the branch that ends the loop's head.
      Block* stays = builder_.branch(!holds, 1, Builder::kLikely);
      trap(SpeculationKind::PrunedBranch, std::move(evidence));
      builder_.block = stays;
    } else {
      guard(holds, SpeculationKind::PrunedBranch, std::move(evidence));
    }
    return follow(isTaken);
  }
  const Slots slots = slots_;
  Block* other = builder_.branch(taken, counts.taken + 1, counts.notTaken + 1);
  follow(true);
  slots_ = slots;
  builder_.block = other;
  follow(false);
}

void MethodParser::parseSwitch() {
  const bytecode::SwitchTable table(code_.bytes, bci());
  const auto targetOf = [&](uint32_t index) {
    return index < table.size() ? table.target(index) : table.defaultTarget();
  };
  Node* value = pop();
  if (value->isConstant()) return jumpTo(targetOf(table.indexOf(static_cast<int32_t>(value->number))));

  std::map<uint32_t, uint64_t> countOfTarget;
  uint64_t total = 0;
  for (uint32_t i = 0; i <= table.size(); ++i) {
    countOfTarget[targetOf(i)] += profile_.caseCountAt(bci(), i);
    total += profile_.caseCountAt(bci(), i);
  }
  Block* source = builder_.end(Op::Switch, {value});
  std::map<uint32_t, uint32_t> successorOfTarget;
  const auto addSuccessor = [&](uint32_t target, uint64_t count) {
    successorOfTarget[target] = source->successors.size();
    builder_.block = graph_.newBlock();
    source->addSuccessor(builder_.block);
    source->weights.push_back(count + 1);
    const bool isUnused = count == 0 && version_.isMain() && total >= kMinimumEvidence && flags_.PruneBranches;
    if (!isUnused || !trap(SpeculationKind::PrunedBranch, fmt::format("never taken in {} runs", total))) jumpTo(target);
  };
  for (const auto [target, count] : countOfTarget)
    if (target != table.defaultTarget()) addSuccessor(target, count);
  addSuccessor(table.defaultTarget(), countOfTarget[table.defaultTarget()]);
  for (uint32_t i = 0; i < table.size(); ++i)
    if (table.target(i) != table.defaultTarget())
      source->cases.push_back({table.key(i), successorOfTarget[table.target(i)]});
}

void MethodParser::parseReturn() {
  const bool hasResult = method_.resultType != BasicType::Void;
  Node* result = hasResult ? builder_.narrow(pop(method_.resultType), method_.resultType) : nullptr;
  if (objectWithFinalFields_) builder_.emit(Op::Publish, Type::Void, {objectWithFinalFields_});
  if (lockedObject_) unlockForMethod();
  if (caller_)
    returns_.push_back(leave({result}));
  else
    noteOrigin(builder_.end(Op::Return, hasResult ? Nodes(result) : Nodes())->terminator());
}

} // namespace hunch::optimizer
