#include "runtime/frames/Locals.h"

#include "bytecode/Instruction.h"
#include "runtime/frames/FrameSlots.h"
#include "runtime/frames/WalkFrames.h"

#include <set>

namespace hunch::runtime {

namespace {

Locals localsOf(InterpreterFrame& frame, uint8_t tier) {
  Method& method = frame.method();
  Locals locals{{&method, frame.position->bci, tier}};
  locals.objects.resize(method.code() ? method.code()->maxLocals : method.argumentSlots);
  locals.lockedObject = frame.lockedObject;
  InterpretedRoots().forEach(frame, [&](Root root) {
    const auto slot = static_cast<size_t>(frame.slot(0) - reinterpret_cast<Value*>(root.address()));
    if (slot < locals.objects.size()) locals.objects[slot] = *root;
  });
  return locals;
}

Object* readReference(const Thread& thread, const FrameView& frame, StateValue value) {
  if (value.kind == StateValue::Kind::Root) return *reinterpret_cast<Object**>(frame.code->constants[value.index]);
  if (value.kind != StateValue::Kind::Operand) return nullptr;
  if (frame.fp == thread.deoptimizing.fp) return thread.deoptimizing.operands[value.index].asObject();
  const Location location = frame.site->operands[value.index];
  return location.kind == Location::Kind::Stack ? *reinterpret_cast<Object**>(location.slot.in(frame.fp, frame.sp))
                                                : nullptr;
}

Locals localsOf(const Thread& thread, const FrameView& frame, const FrameRecipe& recipe) {
  Method& method = recipe.position.method();
  Locals locals{{&method, recipe.position.bci, frame.tier}};
  locals.objects.resize(method.code()->maxLocals);
  locals.lockedObject = readReference(thread, frame, recipe.lockedObject);
  const std::vector<bytecode::SlotKind> kinds = method.flow().slotsAt(recipe.position.bci);
  for (size_t slot = 0; slot < std::min(locals.objects.size(), recipe.slots.size()); ++slot)
    if (kinds[slot] == bytecode::SlotKind::Reference)
      locals.objects[slot] = readReference(thread, frame, recipe.slots[slot]);
  return locals;
}

} // namespace

std::vector<Object*> Locals::locks() const {
  std::set<size_t, std::greater<>> slots;
  const std::span<const uint8_t> code = at.method->code() ? at.method->code()->bytes : std::span<const uint8_t>();
  for (uint32_t bci = 0; bci < code.size();) {
    const bytecode::Instruction load = bytecode::decode(code, bci);
    bci = load.next();
    if (load.opcode == bytecode::Opcode::Aload && bci < code.size() &&
        bytecode::Opcode{code[bci]} == bytecode::Opcode::Monitorexit)
      slots.insert(load.operand);
  }
  std::vector<Object*> found;
  for (const size_t slot : slots)
    if (objects[slot]) found.push_back(objects[slot]);
  if (lockedObject) found.push_back(lockedObject);
  return found;
}

void walkLocals(Stack stack, const std::function<bool(const Locals&)>& visit) {
  walkFrames(stack, FrozenReferences::Restored, [&](const FrameView& frame) {
    if (!frame.code) return visit(localsOf(InterpreterFrame::at(frame.fp), frame.tier));
    return std::ranges::all_of(frame.code->states[frame.site->state].frames, [&](const FrameRecipe& inlined) {
      return visit(localsOf(stack.thread, frame, inlined));
    });
  });
}

} // namespace hunch::runtime
