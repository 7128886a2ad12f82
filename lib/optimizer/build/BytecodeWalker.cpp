#include "optimizer/build/BytecodeWalker.h"

#include "optimizer/build/Bets.h"
#include "optimizer/build/calls/TailLoops.h"
#include "optimizer/build/guests/DispatchLoop.h"
#include "optimizer/build/instructions/Instructions.h"
#include "optimizer/build/instructions/Monitors.h"

namespace hunch::optimizer {

using namespace ir;

void BytecodeWalker::enter(Nodes arguments) {
  const runtime::Method& method = scope_.method;
  TailLoops(scope_).open(arguments);
  for (const auto [index, argument] : llvm::enumerate(scope_.tailLoop.arguments))
    scope_.frame[method.slotOfArgument[index]] = argument;
  if (scope_.tailLoop.head) {
    scope_.begin({.bci = 0});
    pollAtLoopHead();
  }
  lockForMethod(scope_, arguments);
  const auto isFinal = [](const runtime::Field& field) { return field.flags.isFinal() && !field.isStatic(); };
  if (method.isConstructor() && llvm::any_of(method.holder->fields, isFinal)) scope_.objectToPublish = arguments[0];
  scope_.jumpTo(0);
}

Node* BytecodeWalker::walkMethod(Nodes arguments) {
  std::optional<DispatchLoop> dispatchLoop;
  if (scope_.followsGuest) dispatchLoop.emplace(scope_);
  enter(arguments);
  walkBlocks();
  if (dispatchLoop) dispatchLoop->walkPositions();
  return scope_.returns.empty() ? nullptr : merge(scope_.builder, std::move(scope_.returns))[0];
}

void BytecodeWalker::walkFromLoop() {
  std::optional<DispatchLoop> dispatchLoop;
  if (scope_.followsGuest) dispatchLoop.emplace(scope_);
  if (const runtime::MethodVersion& entered = scope_.graph.version; entered.isForPosition()) {
    scope_.begin({.bci = entered.callerBci});
    scope_.frame[scope_.frame.depth() - 2] = scope_.graph.intConstant(entered.guestPc);
    dispatchLoop->arrive();
  } else {
    scope_.blocks.enterAtLoop(scope_.frame.slots());
    walkBlocks();
  }
  if (dispatchLoop) dispatchLoop->walkPositions();
}

std::optional<Slots> BytecodeWalker::walkUntil(Nodes arguments, uint32_t bci) {
  enter(arguments);
  for (const BlockQueue& blocks = scope_.blocks; beginBlock();) {
    const bool isHere = blocks.start() <= bci && bci < blocks.end();
    walkInstructions(blocks.start(), isHere ? bci : blocks.end());
    if (!scope_.builder.block) continue;
    const uint32_t reached = blocks.start() == bci ? bci : scope_.instruction().next();
    if (isHere) return reached == bci ? std::optional(scope_.frame.liveSlots(bci)) : std::nullopt;
    scope_.jumpTo(blocks.end());
  }
  return std::nullopt;
}

void BytecodeWalker::pollAtLoopHead() {
  Node* poll = scope_.builder.emit(Op::Poll, Type::Void);
  poll->state = scope_.frame.state(runtime::ResumeMode::Execute);
  poll->staysInLoop = !Bets(scope_).allows(SpeculationKind::LoopPredicate);
}

bool BytecodeWalker::beginBlock() {
  const std::optional<Slots> slots = scope_.blocks.takeNext();
  if (!slots) return false;
  scope_.frame.setSlots(*slots);
  scope_.begin({.bci = scope_.blocks.start()});
  if (scope_.blocks.headsLoop()) pollAtLoopHead();
  return true;
}

void BytecodeWalker::walkBlocks() {
  for (const BlockQueue& blocks = scope_.blocks; beginBlock();) {
    walkInstructions(blocks.start(), blocks.end());
    if (scope_.builder.block) scope_.jumpTo(blocks.end());
  }
}

void BytecodeWalker::walkInstructions(uint32_t start, uint32_t end) {
  for (uint32_t next = start; scope_.builder.block && next < end; next = scope_.instruction().next()) {
    scope_.begin(bytecode::decode(scope_.body.code.bytes, next));
    parseInstruction(scope_);
  }
}

} // namespace hunch::optimizer
