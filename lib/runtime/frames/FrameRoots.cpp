#include "runtime/frames/FrameRoots.h"

#include "bytecode/MethodFlow.h"
#include "heap/World.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/classes/Method.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/FrameSlots.h"
#include "runtime/frames/FrameWalker.h"
#include <algorithm>

namespace hunch::runtime {

namespace {

void keepVersion(const MethodVersion& version, heap::GroupVisitor& visitor) {
  forEachOwner(version, [&](MetadataOwner& owner) { visitor.keep(owner); });
}

} // namespace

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

void visitFrameRoots(Thread& thread, heap::RootVisitor& visitor) {
  const auto visit = [&](Root root) { visitor.visit(root); };
  InterpretedRoots interpreted;
  for (FrameWalker walker(thread); !walker.done(); walker.next()) {
    if (const CompiledCode* code = walker.code())
      forEachCompiledRoot(code->stackMapAt(walker.returnAddress()), walker.fp(), walker.sp(), visit);
    else
      interpreted.forEach(walker.interpreted(), visit);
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
