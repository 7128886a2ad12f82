#include "draft/x86_64/Registers.h"

namespace hunch::draft {

using ir::Node;

Registers::Registers(const ir::Graph& graph, const Selection& selection, const Liveness& liveness, StackSlots& slots,
                     Assembler& masm)
    : selection_(selection), liveness_(liveness), slots_(slots), masm_(masm), states_(graph.nodeCount()) {}

void Registers::enter(const ir::Block& block, const Assignment& assignment) {
  for (const Node* value : llvm::concat<const Node*>(now_.owners, now_.saved))
    if (value) states_[value->id] = {};
  now_ = {};
  owned_ = 0;

  for (const auto [value, nextUse] : liveness_.atStartOf(block)) states_[value->id].nextUse = nextUse;
  for (const auto [index, value] : llvm::enumerate(assignment.owners))
    if (value && outlives(*value)) bind(*value, static_cast<Register>(index));
  for (const Node* value : assignment.saved) {
    if (!outlives(*value)) continue;
    states_[value->id].isSaved = true;
    now_.saved.push_back(value);
  }
}

void Registers::begin(const Instruction& instruction) {
  instruction_ = &instruction;
  for (uint32_t index = instruction.firstOperand; index < instruction.endOfOperands; ++index) {
    ValueState& state = states_[selection_.operands[index]->id];
    state.nextUse = liveness_.afterOperand(index);
    if (state.reg != Register::None) locked_ |= setOf(state.reg);
  }
}

void Registers::end() {
  for (const Node* value : selection_.operandsOf(*instruction_)) forgetIfDead(*value);
  const Node& node = *instruction_->node;
  if (const Distance firstUse = liveness_.firstUseOf(node); firstUse != kDead) {
    HUNCH_CHECK(result_ != Register::None && !now_.owners[indexOf(result_)], "a draft has no register for a result");
    states_[node.id].nextUse = firstUse;
    bind(node, result_);
  }
  locked_ = 0;
  result_ = Register::None;
}

void Registers::forgetIfDead(const Node& value) {
  if (outlives(value)) return;
  ValueState& state = states_[value.id];
  if (state.reg != Register::None) release(setOf(state.reg));
  if (std::exchange(state.isSaved, false)) llvm::erase(now_.saved, &value);
}

void Registers::bind(const Node& value, Register reg) {
  now_.owners[indexOf(reg)] = &value;
  owned_ |= setOf(reg);
  states_[value.id].reg = reg;
}

void Registers::release(RegisterSet set) {
  for (set &= owned_; set != 0; set &= set - 1) {
    const Register reg = firstOf(set);
    states_[std::exchange(now_.owners[indexOf(reg)], nullptr)->id].reg = Register::None;
    owned_ &= ~setOf(reg);
  }
}

Home Registers::homeOf(const Node& value) {
  if (value.isLiteral()) return Home::ofBits(bitsOf(value));
  const ValueState& state = states_[value.id];
  if (state.reg != Register::None) return Home::of(state.reg);
  HUNCH_CHECK(state.isSaved, "a draft has lost a value");
  return slotOf(value);
}

void Registers::save(const Node& value) {
  if (isSaved(value)) return;
  emitMove(masm_, slotOf(value), homeOf(value));
  states_[value.id].isSaved = true;
  now_.saved.push_back(&value);
}

Register Registers::allocate(ir::Type type) {
  const RegisterSet candidates = registersFor(type) & ~locked_;
  Register chosen = firstOf(candidates & ~owned_);
  if (chosen == Register::None) {
    const auto rankOf = [&](Register reg) {
      const ValueState& state = states_[now_.owners[indexOf(reg)]->id];
      return std::pair(state.nextUse, state.isSaved);
    };
    chosen = firstOf(candidates);
    for (RegisterSet rest = candidates; rest != 0; rest &= rest - 1)
      if (rankOf(firstOf(rest)) > rankOf(chosen)) chosen = firstOf(rest);
    save(*now_.owners[indexOf(chosen)]);
    release(setOf(chosen));
  }
  locked_ |= setOf(chosen);
  return chosen;
}

Register Registers::use(const Node* value) {
  const Home home = homeOf(*value);
  if (home.kind == Home::Kind::Register) return home.reg();
  const Register reg = allocate(value->result);
  emitMove(masm_, Home::of(reg), home);
  if (!value->isLiteral()) bind(*value, reg);
  return reg;
}

void Registers::vacate(RegisterSet set) {
  locked_ |= set;
  for (set &= owned_; set != 0; set &= set - 1) {
    const Register reg = firstOf(set);
    const Node& owner = *now_.owners[indexOf(reg)];
    const Register other = allocate(owner.result);
    emitMove(masm_, Home::of(other), Home::of(reg));
    release(setOf(reg));
    bind(owner, other);
  }
}

Register Registers::define() {
  const RegisterSet suitable = registersFor(instruction_->node->result);
  for (const Node* value : selection_.operandsOf(*instruction_))
    if (const Register reg = states_[value->id].reg;
        !outlives(*value) && reg != Register::None && (suitable & setOf(reg)) != 0)
      return result_ = reg;
  return defineApart();
}

Register Registers::defineApart() { return result_ = allocate(instruction_->node->result); }

Register Registers::defineOver(const Node* value) {
  const Home home = homeOf(*value);
  if (home.kind == Home::Kind::Register && !outlives(*value)) return result_ = home.reg();
  emitMove(masm_, Home::of(defineApart()), home);
  return result_;
}

} // namespace hunch::draft
