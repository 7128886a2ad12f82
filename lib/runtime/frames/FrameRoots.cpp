#include "runtime/frames/FrameRoots.h"

#include "bytecode/MethodFlow.h"
#include "heap/World.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/classes/Method.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/FrameWalker.h"
#include <algorithm>

namespace hunch::runtime {

namespace {

class FrameVisitor {
public:
  explicit FrameVisitor(heap::RootVisitor& visitor) : visitor_(visitor) {}

  void visitInterpreted(InterpreterFrame& frame) {
    visitor_.visit(Root(&frame.lockedObject));
    const MethodVersion& version = *frame.version;
    const Method& method = frame.method();
    // Before the body starts every argument counts, read or not: a receiver may still have to be locked.
    if (!version.body || frame.position == version.interpreterStart.load(std::memory_order_relaxed)) {
      for (size_t i = 0; i < method.argumentCount; ++i)
        if (method.argumentTypes[i] == BasicType::Reference)
          visitor_.visit(frame.slot(method.slotOfArgument[i])->asRoot());
      return;
    }
    // Deep stacks are mostly recursion, so the last answer is often the next.
    if (frame.position != lastPosition_) kinds_ = version.body->flow().slotsAt(frame.position->bci);
    lastPosition_ = frame.position;
    for (size_t i = 0; i < kinds_.size(); ++i)
      if (kinds_[i] == bytecode::SlotKind::Reference) visitor_.visit(frame.slot(i)->asRoot());
  }

  void visitCompiled(const StackMap& site, uintptr_t* fp, uintptr_t* sp) {
    // A derived pointer is held as an offset while its base moves.
    for (const DerivedPointer& derived : site.derived) *derived.slot.in(fp, sp) -= *derived.base.in(fp, sp);
    for (const StackSlot slot : site.references) visitor_.visit(Root(reinterpret_cast<Object**>(slot.in(fp, sp))));
    for (const DerivedPointer& derived : site.derived) *derived.slot.in(fp, sp) += *derived.base.in(fp, sp);
  }

private:
  heap::RootVisitor& visitor_;
  const Position* lastPosition_ = nullptr;
  std::vector<bytecode::SlotKind> kinds_;
};

void keepVersion(const MethodVersion& version, heap::GroupVisitor& visitor) {
  forEachOwner(version, [&](MetadataOwner& owner) { visitor.keep(owner); });
}

void keepState(const CompiledCode& code, const EncodedState& state, heap::GroupVisitor& visitor) {
  const auto keepValue = [&](StateValue value) {
    if (value.kind == StateValue::Kind::Root)
      visitor.visit(Root(reinterpret_cast<Object**>(code.constants[value.index])));
  };
  keepVersion(*code.version, visitor);
  for (const FrameRecipe& frame : state.frames) {
    keepVersion(*frame.position.version, visitor);
    keepValue(frame.lockedObject);
    std::ranges::for_each(frame.slots, keepValue);
  }
  for (const ObjectRecipe& object : state.objects) {
    visitor.keep(*object.type->owner);
    std::ranges::for_each(object.contents, keepValue, &ObjectRecipe::Content::value);
  }
  if (state.speculation)
    for (const CodePosition& position : code.speculations[*state.speculation].path)
      keepVersion(*position.version, visitor);
}

} // namespace

void visitFrameRoots(Thread& thread, heap::RootVisitor& visitor) {
  FrameVisitor frames(visitor);
  for (FrameWalker walker(thread); !walker.done(); walker.next()) {
    if (const CompiledCode* code = walker.code())
      frames.visitCompiled(code->stackMapAt(walker.returnAddress()), walker.fp(), walker.sp());
    else
      frames.visitInterpreted(walker.interpreted());
  }
}

void keepFrameMetadata(Thread& thread, heap::GroupVisitor& visitor) {
  for (FrameWalker walker(thread); !walker.done(); walker.next()) {
    if (const CompiledCode* code = walker.code())
      keepState(*code, code->stateAt(walker.returnAddress()), visitor);
    else
      keepVersion(*walker.interpreted().version, visitor);
  }
}

} // namespace hunch::runtime
