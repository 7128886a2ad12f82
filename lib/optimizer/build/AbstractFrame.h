#pragma once

#include "bytecode/Instruction.h"
#include "optimizer/build/Edges.h"

namespace hunch::optimizer {

/// The interpreter's frame at the instruction that is being translated, with a node in place of each value. The frame
/// states of guards and calls are made from it.
class AbstractFrame {
public:
  /// All that differs from one path to another.
  struct Contents {
    bytecode::Instruction instruction;
    /// Popping leaves a value in place, so that the state before the instruction can be built until it pushes.
    Slots slots;
    size_t depth = 0;
    size_t depthBefore = 0;
    ir::Node* stateBefore = nullptr;
  };

  /// `callerState` is the state of the method that this one is inlined into, or null.
  AbstractFrame(Builder& builder, runtime::MethodVersion& version, const runtime::MethodBody& body,
                ir::Node* callerState);

  ir::Node* const callerState;
  /// That of a synchronized method.
  ir::Node* lockedObject = nullptr;
  /// In a dispatch loop, that of the guest's position.
  runtime::MethodVersion* version;
  /// As CodePosition::guestLine.
  uint32_t guestLine = 0;

  void begin(const bytecode::Instruction& instruction);
  const bytecode::Instruction& instruction() const { return now_.instruction; }

  ir::Node*& operator[](size_t slot) { return now_.slots[slot]; }
  size_t depth() const { return now_.depth; }
  void push(ir::Node* value);
  void drop(size_t slots) { now_.depth -= slots; }
  /// Returns the deepest of the slots, of which there is at least one.
  ir::Node* pop(size_t slots = 1) { return now_.slots[now_.depth -= slots]; }
  ir::Node* pop(ir::BasicType type) { return pop(bytecode::slotCount(type)); }
  /// The slots that the instruction has popped so far, deepest first.
  Nodes popped() const { return Nodes(now_.slots).slice(now_.depth, now_.depthBefore - now_.depth); }
  /// Copies the top slots to below those and `skipped` more.
  void duplicate(unsigned slots, unsigned skipped);

  /// Records a fact about an object in every slot that holds it, and returns it with the fact.
  ir::Node* learn(ir::Node* object, ir::Stamp stamp);
  /// Puts the constant into every slot that holds the value.
  void substitute(ir::Node* value, ir::Node* constant);

  /// The slots in use.
  Slots slots() const { return Nodes(now_.slots).take_front(now_.depth); }
  /// The same without the locals that are dead at `bci`.
  Slots liveSlots(uint32_t bci) const { return liveSlots(bci, now_.depth); }
  Slots liveLocals(uint32_t bci) const { return liveSlots(bci, maxLocals_); }
  void setSlots(const Slots& slots);

  // To follow several paths from one place.
  const Contents& save() const { return now_; }
  void restore(const Contents& saved) { now_ = saved; }

  /// The state before the current instruction, or after it has popped its operands.
  ir::Node* state(runtime::ResumeMode mode);
  ir::Node* newState(Slots slots, ir::Node* locked, runtime::ResumeMode mode);
  /// A state that holds nothing. It is never resumed, except to unwind.
  ir::Node* emptyState() { return newState(Slots(maxLocals_), nullptr, runtime::ResumeMode::AtEntry); }

private:
  Slots liveSlots(uint32_t bci, size_t depth) const;

  Builder& builder_;
  const bytecode::MethodFlow& flow_;
  const size_t maxLocals_;
  Contents now_;
};

} // namespace hunch::optimizer
