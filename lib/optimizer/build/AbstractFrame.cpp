#include "optimizer/build/AbstractFrame.h"

#include "bytecode/Code.h"
#include "bytecode/MethodFlow.h"
#include "optimizer/Fold.h"

namespace hunch::optimizer {

using namespace ir;
using runtime::ResumeMode;

AbstractFrame::AbstractFrame(Builder& builder, runtime::MethodVersion& version, const runtime::MethodBody& body,
                             Node* callerState)
    : callerState(callerState), version(&version), builder_(builder), flow_(body.flow()),
      maxLocals_(body.code.maxLocals),
      now_{.slots = Slots(maxLocals_ + body.code.maxStack), .depth = maxLocals_, .depthBefore = maxLocals_} {}

void AbstractFrame::begin(const bytecode::Instruction& instruction) {
  now_.instruction = instruction;
  now_.depthBefore = now_.depth;
  now_.stateBefore = nullptr;
}

void AbstractFrame::push(Node* value) {
  now_.slots[now_.depth++] = value;
  if (value->result == Type::Long || value->result == Type::Double) now_.slots[now_.depth++] = nullptr;
}

void AbstractFrame::duplicate(unsigned slots, unsigned skipped) {
  const auto top = now_.slots.begin() + static_cast<ptrdiff_t>(now_.depth);
  std::copy(top - slots, top, top);
  std::rotate(top - slots - skipped, top, top + slots);
  now_.depth += slots;
}

Node* AbstractFrame::learn(Node* object, Stamp stamp) {
  Node* refined = builder_.refine(object, stamp);
  if (refined == object) return object;
  for (Node*& slot : std::span(now_.slots).first(now_.depth))
    if (slot && unrefined(slot) == unrefined(object)) slot = slot == object ? refined : builder_.refine(slot, stamp);
  return refined;
}

void AbstractFrame::substitute(Node* value, Node* constant) {
  for (Node*& slot : std::span(now_.slots).first(now_.depth))
    if (slot && unrefined(slot) == unrefined(value)) slot = constant;
}

Slots AbstractFrame::liveSlots(uint32_t bci, size_t depth) const {
  Slots live(maxLocals_);
  flow_.liveLocalsAt(bci).forEach([&](size_t local) { live[local] = now_.slots[local]; });
  llvm::append_range(live, Nodes(now_.slots).slice(maxLocals_, depth - maxLocals_));
  return live;
}

void AbstractFrame::setSlots(const Slots& slots) {
  std::ranges::copy(slots, now_.slots.begin());
  now_.depth = slots.size();
}

Node* AbstractFrame::state(ResumeMode mode) {
  const uint32_t bci = now_.instruction.bci;
  if (mode == ResumeMode::AfterCall) return newState(liveSlots(bci), lockedObject, mode);
  if (!now_.stateBefore) now_.stateBefore = newState(liveSlots(bci, now_.depthBefore), lockedObject, mode);
  return now_.stateBefore;
}

Node* AbstractFrame::newState(Slots slots, Node* locked, ResumeMode mode) {
  slots.push_back(locked);
  // A state may be shared by several paths, and a Refine belongs to one.
  for (Node*& slot : slots)
    if (slot) slot = unrefined(slot);
  const uint32_t bci = mode == ResumeMode::AtEntry ? 0 : now_.instruction.bci;
  Node* frame = builder_.graph.newNode(Op::Frame, Type::State, slots, ResumePoint{{version, bci, guestLine}, mode});
  frame->state = callerState;
  return frame;
}

} // namespace hunch::optimizer
