#include "optimizer/Fold.h"
#include "optimizer/build/MethodParser.h"

#include <algorithm>

namespace hunch::optimizer {

using namespace ir;
using runtime::ResumeMode;

void MethodParser::push(Node* value) {
  slots_[depth_++] = value;
  if (value->result == Type::Long || value->result == Type::Double) slots_[depth_++] = nullptr;
}

Node* MethodParser::pop(unsigned slots) {
  depth_ -= slots;
  return slots_[depth_];
}

MethodParser::Slots MethodParser::liveSlots(uint32_t bci, size_t depth) const {
  Slots live(code_.maxLocals);
  flow_.liveLocalsAt(bci).forEach([&](size_t local) { live[local] = slots_[local]; });
  live.insert(live.end(), slots_.begin() + code_.maxLocals, slots_.begin() + static_cast<ptrdiff_t>(depth));
  return live;
}

void MethodParser::restore(const Slots& slots) {
  std::ranges::copy(slots, slots_.begin());
  depth_ = slots.size();
}

Node* MethodParser::frameState(ResumeMode mode) {
  if (mode == ResumeMode::AfterCall) return newFrame(liveSlots(bci(), depth_), lockedObject_, mode);
  if (!stateBefore_) stateBefore_ = newFrame(liveSlots(bci(), depthBefore_), lockedObject_, mode);
  return stateBefore_;
}

Node* MethodParser::newFrame(Slots slots, Node* lockedObject, ResumeMode mode) {
  slots.push_back(lockedObject);
  // A state may be shared by several paths, and a Refine belongs to one.
  for (Node*& slot : slots)
    if (slot) slot = unrefined(slot);
  Node* frame = graph_.newNode(Op::Frame, Type::State, slots);
  frame->version = &version_;
  frame->number = mode == ResumeMode::AtEntry ? 0 : bci();
  frame->mode = mode;
  frame->state = callerState_;
  return frame;
}

Node* MethodParser::learn(Node* object, Stamp stamp) {
  Node* refined = builder_.refine(object, stamp);
  if (refined == object) return object;
  for (size_t i = 0; i < depth_; ++i)
    if (slots_[i] && unrefined(slots_[i]) == unrefined(object))
      slots_[i] = slots_[i] == object ? refined : builder_.refine(slots_[i], stamp);
  return refined;
}

} // namespace hunch::optimizer
