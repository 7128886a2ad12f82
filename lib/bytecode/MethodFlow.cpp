#include "bytecode/MethodFlow.h"

#include "bytecode/InlineSubroutines.h"
#include "bytecode/StackEffect.h"
#include "bytecode/StaticChecks.h"
#include "bytecode/flow/LiveLocals.h"

namespace hunch::bytecode {

struct MethodFlow::Facts {
  uint32_t maxLocals;
  ControlFlow control;
  OperandStacks stacks;
  LiveLocals locals;
  std::optional<uint16_t> keptArgument;

  void forEachLive(uint32_t bci, auto visit) const {
    locals.forEachLive(control, bci, visit);
    if (keptArgument) visit(LiveLocals::Variable{*keptArgument, SlotKind::Reference});
  }
};

const std::vector<BasicBlock>& MethodFlow::blocks() const { return facts_->control.blocks; }
uint32_t MethodFlow::blockIndexAt(uint32_t bci) const { return facts_->control.blockIndexAt(bci); }
bool MethodFlow::isReachable(uint32_t bci) const { return facts_->stacks.isReachable(bci); }
uint32_t MethodFlow::stackDepthAt(uint32_t bci) const { return facts_->stacks.depthAt(bci); }

std::vector<SlotKind> MethodFlow::slotsAt(uint32_t bci) const {
  HUNCH_CHECK(isReachable(bci), "only a reachable instruction has a frame");
  std::vector<SlotKind> slots(facts_->maxLocals + stackDepthAt(bci), SlotKind::Dead);
  facts_->forEachLive(bci, [&](LiveLocals::Variable live) { slots[live.slot] = live.kind; });
  facts_->stacks.kindsAt(bci, std::span(slots).subspan(facts_->maxLocals));
  return slots;
}

BitSet MethodFlow::liveLocalsAt(uint32_t bci) const {
  BitSet slots(facts_->maxLocals);
  facts_->forEachLive(bci, [&](LiveLocals::Variable live) { slots.set(live.slot); });
  return slots;
}

BitSet MethodFlow::liveReferencesAt(uint32_t bci) const {
  BitSet slots(facts_->maxLocals);
  facts_->forEachLive(bci, [&](LiveLocals::Variable live) {
    if (live.kind == SlotKind::Reference) slots.set(live.slot);
  });
  return slots;
}

Expected<MethodFlow> analyzeFlow(const ClassFile& classFile, const MethodInfo& method,
                                 std::optional<uint16_t> keptArgument) {
  HUNCH_CHECK(method.code, "only a method with code has a flow");
  const Code& code = *method.code;
  auto instructions = decodeAndCheck(code, classFile);
  if (!instructions) return instructions.error();
  for (const Instruction& instruction : *instructions) {
    if (writesLocal(instruction.opcode) && keptArgument >= instruction.operand &&
        *keptArgument < instruction.operand + slotCount(localKindOf(instruction.opcode)))
      keptArgument.reset();
    if (instruction.opcode != Opcode::Jsr && instruction.opcode != Opcode::Ret) continue;
    // The reader leaves in place the subroutines that it cannot inline. Trying again recovers the reason.
    const auto inlined = inlineSubroutines(code, classFile);
    return inlined ? errorAt(instruction, "has not been inlined") : inlined.error();
  }
  auto control = buildControlFlow(code, *instructions);
  if (!control) return control.error();
  auto stacks = OperandStacks::infer(classFile, method, *control, *instructions);
  if (!stacks) return stacks.error();
  auto locals = LiveLocals::infer(method, *control, *stacks, *instructions);
  if (!locals) return locals.error();
  return MethodFlow(std::make_shared<MethodFlow::Facts>(code.maxLocals, std::move(*control), std::move(*stacks),
                                                        std::move(*locals), keptArgument));
}

} // namespace hunch::bytecode
