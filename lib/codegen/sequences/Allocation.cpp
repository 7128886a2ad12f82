// The thread's buffer is zeroed already, so allocating is: move its top, and write the class and the length.
#include "codegen/Sequences.h"

#include <bit>

namespace hunch::codegen {

namespace {

using enum Variable::Kind;
using runtime::ThreadRegisters;

// As references, so that the new object is one from the start. They are pinned, so the optimizer never takes one
// object for a pointer into the one before it.
Memory bufferTop() { return threadMember(offsetof(ThreadRegisters, buffer.top), Storage::Reference); }
Memory bufferEnd() { return threadMember(offsetof(ThreadRegisters, buffer.end), Storage::Reference); }

void claim(Emitter& emitter, Variable object, Variable end, const Class& type, Label bufferIsFull) {
  emitter.jumpIf({end, Comparison::Above, bufferEnd(), Odds::Rare}, bufferIsFull);
  emitter.store(bufferTop(), end);
  emitter.store(classOf(object), Symbol::of(type));
}

} // namespace

void allocateInstance(Emitter& emitter, Variable object, const Class& type, Label bufferIsFull) {
  const Variable end = emitter.temporary(Reference);
  emitter.move(object, bufferTop());
  emitter.locate(end, {object, static_cast<int32_t>(type.instanceSize)});
  claim(emitter, object, end, type, bufferIsFull);
  emitter.publish(object);
}

void allocateArray(Emitter& emitter, Variable array, const Class& type, Variable length, Label bufferIsFull) {
  constexpr auto kAlignment = static_cast<int32_t>(heap::kObjectAlignment);
  const Variable bytes = emitter.temporary(Word);
  emitter.move(bytes, length);
  if (type.elementSize > 1) emitter.compute(Operation::ShiftLeft, bytes, std::countr_zero(type.elementSize));
  emitter.compute(Operation::Add, bytes, heap::kArrayElementsOffset + kAlignment - 1);
  emitter.compute(Operation::And, bytes, -kAlignment);

  const Variable end = bytes.as(Reference);
  emitter.move(array, bufferTop());
  emitter.locate(end, {.base = array, .index = bytes});
  claim(emitter, array, end, type, bufferIsFull);
  emitter.store(lengthOf(array), length);
  emitter.publish(array);
}

} // namespace hunch::codegen
