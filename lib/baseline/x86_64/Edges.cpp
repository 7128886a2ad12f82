#include "baseline/x86_64/Edges.h"

#include "baseline/x86_64/Frames.h"
#include "baseline/x86_64/Profiler.h"
#include "bytecode/MethodFlow.h"
#include "bytecode/StackEffect.h"

#include <llvm/ADT/STLExtras.h>

#include <ranges>

namespace hunch::baseline {

using enum Opcode;

namespace {

/// A loop leaves some registers of each kind for its operands.
constexpr unsigned kLoopGeneralRegisters = 8;
constexpr unsigned kLoopVectorRegisters = 10;
constexpr size_t kLongestLoopScan = 200;
constexpr size_t kLoopAlignment = 16;

} // namespace

Label Edges::edgeTo(Block& block) {
  const bool isFirst = !block.state;
  if (isFirst) block.label = masm.newLabel();
  if (!block.isMerge()) {
    block.state = std::make_unique<FrameState>(frame.state);
    return block.label;
  }
  // What a conditional expression or an inlined method leaves on top is about to be used.
  const size_t bottom = &block == &unit.scope->continuation ? unit.scope->firstLocal : unit.scope->firstOperand;
  if (isFirst && !block.loopEnd && frame.height() > bottom)
    block.carried = frame.height() - (frame.peek(1).kind == Operand::Kind::Nothing ? 2 : 1);
  for (size_t i = 0; i < frame.height(); ++i)
    if (i != block.carried) frame.save(i);
  if (block.carried) frame.loadOperand(registerOf(rax), *block.carried);

  FrameState merged = frame.state;
  for (Operand& operand : merged.stack)
    if (operand.kind != Operand::Kind::Nothing) operand = {.isNonNull = frame.state.isNonNull(operand)};
  if (isFirst)
    block.state = std::make_unique<FrameState>(std::move(merged));
  else
    block.state->intersect(merged);
  return block.label;
}

void Edges::goTo(Block& block) {
  masm.jump(edgeTo(block));
  unit.isReachable = false;
}

void Edges::goTo(uint32_t bci) {
  Block& block = *unit.scope->blockAt(bci);
  if (bci > unit.instruction().bci) return goTo(block);

  frame.saveStack(frame.height());
  const auto exit = [&] { return exits.exitAt(exits.positionAt(bci), frame.height(), ExitKind::BackEdge); };
  Profiler(unit).tick(true, exit);
  masm.cmp(rsp, masm.threadField(offsetof(ThreadRegisters, pollLimit)));
  masm.jump(Condition::Below, exit());
  const FrameState& wanted = *block.state;
  forEachRegister(wanted.localRegisters, [&](Register reg) {
    if (!(frame.state.localRegisters & only(reg)) || frame.state.localIn[reg] != wanted.localIn[reg])
      frame.loadRegister(reg, frame.localSlot(wanted.localIn[reg]));
  });
  masm.jump(block.label);
  unit.isReachable = false;
}

void Edges::enterBlock(Block& block) {
  if (unit.isReachable) goTo(block);
  if (block.state) {
    masm.bind(block.label);
    frame.state = std::move(*block.state);
    block.state.reset();
    unit.isReachable = true;
  }
  if (unit.isReachable && block.carried) {
    const Reg64 value = frame.newGeneral();
    masm.mov(value, rax);
    Operand& operand = frame.state.stack[*block.carried];
    if (operand.isNonNull) frame.state.markNonNull(registerOf(value));
    operand = Operand::in(registerOf(value));
  }
  if (block.loopEnd) beginLoop(block, unit.instruction().bci);
}

void Edges::beginLoop(Block& head, uint32_t bci) {
  if (!unit.isReachable) {
    // The interpreter may get here, through a handler or past an exit, and so may a branch from further on.
    const bytecode::MethodFlow& flow = unit.root.body.flow();
    if (!flow.isReachable(bci)) return;
    frame.state = {};
    while (frame.height() < flow.stackDepthAt(bci)) frame.pushOperand({});
    unit.isReachable = true;
  }
  const bool keepsReceiver = !unit.root.method.isStatic() && unit.root.firstWrittenLocal > 0;
  frame.state.nonNullLocals = keepsReceiver ? FrameState::bitOf(0) : 0;
  frame.state.nonNullRegisters = 0;
  frame.state.constantLocals.clear();
  for (Operand& operand : frame.state.stack) operand = {};
  cacheLoopLocals(head);
  if (const std::optional<Register> receiver = frame.state.registerOf(0); receiver && keepsReceiver)
    frame.state.markNonNull(*receiver);

  masm.nop((kLoopAlignment - (masm.getSize() % kLoopAlignment)) % kLoopAlignment);
  head.label = masm.newLabel();
  masm.bind(head.label);
  head.state = std::make_unique<FrameState>(frame.state);

  const Assembler::InSection cold(masm, Section::Cold);
  unit.result.code->loopEntries.push_back({bci, static_cast<uint32_t>(masm.getSize())});
  Frames(unit).resetStackPointer();
  frame.reloadRegisters();
  masm.jump(head.label);
}

/// Gives registers to the locals that the loop reads most, among those whose values come from outside an iteration.
void Edges::cacheLoopLocals(const Block& head) {
  struct Use {
    uint32_t local;
    RegisterSet kind;
    unsigned reads;
    bool isWrittenFirst;
  };
  llvm::SmallVector<Use, 16> uses;
  for (const Instruction& each :
       std::span(unit.root.instructions).subspan(unit.root.index) | std::views::take(kLongestLoopScan)) {
    if (each.bci > head.loopEnd) break;
    const bool reads = bytecode::readsLocal(each.opcode);
    if (!reads && !bytecode::writesLocal(each.opcode)) continue;
    const auto local = static_cast<uint32_t>(each.operand);
    Use* use = std::ranges::find(uses, local, &Use::local);
    const RegisterSet kind = each.opcode == Fload || each.opcode == Dload ? kVectorRegisters : kGeneralRegisters;
    if (use == uses.end()) use = &uses.emplace_back(local, kind, 0, !reads);
    // One that is written too would be carried round the loop through memory.
    use->reads += each.opcode == Iinc || !reads ? 2 : 1;
  }
  llvm::erase_if(uses, [](const Use& use) { return use.isWrittenFirst; });
  std::ranges::sort(uses, std::greater(), [](const Use& use) { return std::pair(use.reads, use.local); });
  unsigned generals = 0;
  unsigned vectors = 0;
  llvm::erase_if(uses, [&](const Use& use) {
    return use.kind == kVectorRegisters ? ++vectors > kLoopVectorRegisters : ++generals > kLoopGeneralRegisters;
  });

  RegisterSet kept = 0;
  for (const Use& use : uses)
    if (const std::optional<Register> reg = frame.state.registerOf(use.local)) kept |= only(*reg) & use.kind;
  frame.state.forgetRegisters(~kept);
  for (const Use& use : uses) frame.cacheLocal(use.local, use.kind);
}

} // namespace hunch::baseline
