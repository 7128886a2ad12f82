#include "bytecode/flow/OperandStacks.h"

#include "bytecode/StackEffect.h"
#include "bytecode/StaticChecks.h"

#include <fmt/core.h>
#include <ranges>

namespace hunch::bytecode {

/// Visits each reachable block once: all paths into a block must agree, so there is nothing to iterate.
class OperandStacks::Inference {
public:
  Inference(OperandStacks& stacks, const ClassFile& classFile, const MethodInfo& method, const ControlFlow& flow)
      : stacks_(stacks), pool_(classFile.pool), code_(*method.code), flow_(flow),
        result_(slotKindOf(resultDescriptorOf(method.descriptor))) {}

  Expected<void> run(std::span<const Instruction> instructions) {
    if (auto entered = enter(0, kEmpty); !entered) return entered;
    while (!worklist_.empty()) {
      const uint32_t block = worklist_.back();
      worklist_.pop_back();
      if (auto visited = visit(flow_.blocks[block], flow_.instructionsOf(block, instructions)); !visited)
        return visited;
    }
    return {};
  }

private:
  Expected<void> visit(const BasicBlock& block, std::span<const Instruction> instructions) {
    stack_ = stacks_.stackAt_[block.start];
    if (top().depth > code_.maxStack)
      return Error{fmt::format("bci {}: the stack has no room for an exception", block.start)};
    for (const Instruction& instruction : instructions) {
      stacks_.stackAt_[instruction.bci] = stack_;
      const std::string fault =
          isShuffle(instruction.opcode) ? shuffle(shuffleOf(instruction.opcode)) : apply(instruction);
      if (!fault.empty()) return errorAt(instruction, fault);
      if (top().depth > code_.maxStack)
        return errorAt(instruction, fmt::format("overflows the stack of {} slots", code_.maxStack));
    }
    if (block.end == code_.bytes.size() && fallsThrough(instructions.back().opcode))
      return errorAt(instructions.back(), "falls off the end of the code");
    for (const uint32_t handler : block.handlers)
      if (auto entered = enter(handler, stacks_.pushSlot(kEmpty, SlotKind::Reference)); !entered) return entered;
    for (const uint32_t successor : block.successors)
      if (auto entered = enter(successor, stack_); !entered) return entered;
    return {};
  }

  Expected<void> enter(uint32_t block, Stack stack) {
    const uint32_t bci = flow_.blocks[block].start;
    Stack& known = stacks_.stackAt_[bci];
    if (known == kNone) {
      known = stack;
      worklist_.push_back(block);
    }
    if (known == stack) return {};
    Stack other = known;
    if (node(other).depth != node(stack).depth)
      return Error{
          fmt::format("bci {}: paths meet with stacks of {} and {} slots", bci, node(other).depth, node(stack).depth)};
    while (node(other).top == node(stack).top) {
      other = node(other).below;
      stack = node(stack).below;
    }
    return Error{fmt::format("bci {}: paths meet with {} and {} on the stack", bci, describe(topValue(other)),
                             describe(topValue(stack)))};
  }

  // These two return what is wrong, or nothing.

  std::string apply(const Instruction& instruction) {
    const StackEffect effect(instruction, pool_);
    if (isReturn(instruction.opcode) && result_ != (effect.popped().empty() ? SlotKind::Dead : effect.popped()[0]))
      return fmt::format("is in a method that returns {}", describe(result_));
    for (const SlotKind kind : std::views::reverse(effect.popped())) {
      if (stack_ == kEmpty) return fmt::format("needs {}, but the stack is empty", describe(kind));
      if (topValue(stack_) != kind)
        return fmt::format("needs {}, but finds {}", describe(kind), describe(topValue(stack_)));
      for (unsigned i = 0; i < slotCount(kind); ++i) stack_ = top().below;
    }
    for (unsigned i = 0; i < effect.pushedSlots(); ++i)
      stack_ = stacks_.pushSlot(stack_, i == 0 ? effect.pushed() : SlotKind::Dead);
    return {};
  }

  std::string shuffle(const StackShuffle& shuffle) {
    if (top().depth < shuffle.taken)
      return fmt::format("needs {} slots, but the stack has {}", shuffle.taken, top().depth);
    std::array<SlotKind, 4> taken{};
    for (unsigned i = shuffle.taken; i-- > 0; stack_ = top().below) taken[i] = top().top;
    if (taken[0] == SlotKind::Dead || taken[shuffle.taken - shuffle.upper] == SlotKind::Dead)
      return "splits a long or a double";
    for (const uint8_t index : shuffle.result) stack_ = stacks_.pushSlot(stack_, taken[index]);
    return {};
  }

  const Node& node(Stack stack) const { return stacks_.nodes_[stack]; }
  const Node& top() const { return node(stack_); }
  SlotKind topValue(Stack stack) const {
    return node(node(stack).top == SlotKind::Dead ? node(stack).below : stack).top;
  }

  OperandStacks& stacks_;
  const ConstantPool& pool_;
  const Code& code_;
  const ControlFlow& flow_;
  SlotKind result_;
  Stack stack_ = kEmpty;
  std::vector<uint32_t> worklist_;
};

Expected<OperandStacks> OperandStacks::infer(const ClassFile& classFile, const MethodInfo& method,
                                             const ControlFlow& flow, std::span<const Instruction> instructions) {
  OperandStacks stacks;
  stacks.stackAt_.resize(method.code->bytes.size(), kNone);
  if (auto inferred = Inference(stacks, classFile, method, flow).run(instructions); !inferred) return inferred.error();
  return stacks;
}

OperandStacks::Stack OperandStacks::pushSlot(Stack stack, SlotKind kind) {
  for (Stack child = nodes_[stack].firstChild; child != kNone; child = nodes_[child].nextSibling)
    if (nodes_[child].top == kind) return child;
  nodes_.push_back(
      {.below = stack, .nextSibling = nodes_[stack].firstChild, .depth = nodes_[stack].depth + 1, .top = kind});
  return nodes_[stack].firstChild = static_cast<Stack>(nodes_.size() - 1);
}

void OperandStacks::kindsAt(uint32_t bci, std::span<SlotKind> slots) const {
  for (Stack stack = stackAt_[bci]; nodes_[stack].depth > 0; stack = nodes_[stack].below)
    slots[nodes_[stack].depth - 1] = nodes_[stack].top;
}

} // namespace hunch::bytecode
