#include "optimizer/build/BytecodeWalker.h"

#include "optimizer/build/Bets.h"
#include "optimizer/build/calls/TailLoops.h"
#include "optimizer/build/instructions/Instructions.h"
#include "optimizer/build/instructions/Monitors.h"

namespace hunch::optimizer {

using namespace ir;

Node* BytecodeWalker::walkMethod(Nodes arguments) {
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
  walkBlocks();
  return scope_.returns.empty() ? nullptr : merge(scope_.builder, std::move(scope_.returns))[0];
}

void BytecodeWalker::walkFromLoop(Slots slots) {
  scope_.blocks.enterAtLoop(std::move(slots));
  walkBlocks();
}

void BytecodeWalker::pollAtLoopHead() {
  Node* poll = scope_.builder.emit(Op::Poll, Type::Void);
  poll->state = scope_.frame.state(runtime::ResumeMode::Execute);
  poll->staysInLoop = !Bets(scope_).allows(SpeculationKind::LoopPredicate);
}

void BytecodeWalker::walkBlocks() {
  BlockQueue& blocks = scope_.blocks;
  while (const std::optional<Slots> slots = blocks.takeNext()) {
    scope_.frame.setSlots(*slots);
    scope_.begin({.bci = blocks.start()});
    if (blocks.headsLoop()) pollAtLoopHead();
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
