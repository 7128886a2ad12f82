#pragma once

// The references in one frame. Both kinds of frame give theirs in the same order each time, null or not.

#include "bytecode/MethodFlow.h"
#include "runtime/classes/Method.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/InterpreterFrame.h"

#include <vector>

namespace hunch::runtime {

/// Calls `visit(Root)`, which may change the reference.
void forEachCompiledRoot(const StackMap& site, uintptr_t* fp, uintptr_t* sp, auto&& visit) {
  // A derived pointer is held as an offset while its base moves.
  for (const DerivedPointer& derived : site.derived) *derived.slot.in(fp, sp) -= *derived.base.in(fp, sp);
  for (const StackSlot slot : site.references) visit(Root(reinterpret_cast<Object**>(slot.in(fp, sp))));
  for (const DerivedPointer& derived : site.derived) *derived.slot.in(fp, sp) += *derived.base.in(fp, sp);
}

/// The same for the interpreter frames of one walk.
class InterpretedRoots {
public:
  void forEach(InterpreterFrame& frame, auto&& visit) {
    visit(Root(&frame.lockedObject));
    const MethodVersion& version = *frame.version;
    const Method& method = frame.method();

    // Before the body starts every argument counts, read or not: a receiver may still have to be locked.
    if (!version.body || frame.position == version.interpreterStart.load(std::memory_order_relaxed)) {
      for (size_t i = 0; i < method.argumentCount; ++i)
        if (method.argumentTypes[i] == BasicType::Reference) visit(frame.slot(method.slotOfArgument[i])->asRoot());
      return;
    }

    // Deep stacks are mostly recursion, so the last answer is often the next.
    if (frame.position != lastPosition_) kinds_ = version.body->flow().slotsAt(frame.position->bci);
    lastPosition_ = frame.position;
    for (size_t i = 0; i < kinds_.size(); ++i)
      if (kinds_[i] == bytecode::SlotKind::Reference) visit(frame.slot(i)->asRoot());
  }

private:
  const Position* lastPosition_ = nullptr;
  std::vector<bytecode::SlotKind> kinds_;
};

} // namespace hunch::runtime
