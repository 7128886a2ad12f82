#include "interpreter/Handlers.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"
#include "runtime/linking/ArrayResolution.h"

namespace hunch::interpreter {

namespace {

bool isAccessible(const Array* array, int32_t index) {
  return array && static_cast<uint32_t>(index) < static_cast<uint32_t>(array->length());
}

/// `sp` is at the array, with the index next.
HUNCH_SLOW_HANDLER(throwBadAccess) {
  const Array* array = sp->asArray();
  if (!array) HUNCH_GOTO(throwNullPointer);
  runtime::throwIndexOutOfBounds(enterVmToThrow(pc, frame, thread, TrapReason::RangeCheck), sp[-1].asInt(),
                                 array->length());
  HUNCH_GOTO(throwPending);
}

template <class Element, int Slots>
HUNCH_HANDLER(loadElement) {
  sp += 2;
  Array* array = sp->asArray();
  const int32_t index = sp[-1].asInt();
  if (!isAccessible(array, index)) HUNCH_GOTO(throwBadAccess);
  *sp = int64_t{array->at<Element>(index)};
  sp -= Slots;
  HUNCH_NEXT();
}

HUNCH_HANDLER(loadReference) {
  sp += 2;
  const Array* array = sp->asArray();
  const int32_t index = sp[-1].asInt();
  if (!isAccessible(array, index)) HUNCH_GOTO(throwBadAccess);
  const heap::ReferenceFormat& format = thread->references;
  *sp-- = format.load(array->slotAt(heap::kArrayElementsOffset + (index * format.slotBytes())));
  HUNCH_NEXT();
}

template <class Element, int Slots>
HUNCH_HANDLER(storeElement) {
  sp += 2 + Slots;
  Array* array = sp->asArray();
  const int32_t index = sp[-1].asInt();
  if (!isAccessible(array, index)) HUNCH_GOTO(throwBadAccess);
  auto value = static_cast<Element>(sp[-2].bits());
  if (sizeof(Element) == 1 && runtime::classOf(array).component->basicType == BasicType::Boolean) value &= 1;
  array->at<Element>(index) = value;
  HUNCH_NEXT();
}

HUNCH_SLOW_HANDLER(throwArrayStore) {
  runtime::throwArrayStore(enterVmToThrow(pc, frame, thread, TrapReason::ArrayCheck),
                           runtime::classOf(sp[-2].asObject()));
  HUNCH_GOTO(throwPending);
}

HUNCH_HANDLER(storeReference) {
  sp += 3;
  Array* array = sp->asArray();
  const int32_t index = sp[-1].asInt();
  if (!isAccessible(array, index)) HUNCH_GOTO(throwBadAccess);
  // Knowing the array's class is what makes the store check cheap, so that is what is profiled.
  const Class& arrayClass = runtime::classOf(array);
  recordType(pc, frame, arrayClass);
  Object* value = sp[-2].asObject();
  if (value && !runtime::classOf(value).isSubtypeOf(*arrayClass.component)) HUNCH_GOTO(throwArrayStore);
  thread->engine().heap().storeReference(array->slotOf(index), value);
  HUNCH_NEXT();
}

HUNCH_HANDLER(arrayLength) {
  const Array* array = sp[1].asArray();
  if (!array) HUNCH_GOTO(throwNullPointer);
  sp[1] = array->length();
  HUNCH_NEXT();
}

HUNCH_HANDLER(newArray) {
  const int32_t length = sp[1].asInt();
  if (length < 0) recordTrap(pc, frame, TrapReason::RangeCheck);
  Object* array = runtime::newArray(enterVm(pc, frame, thread), *pc->type, length);
  if (!array) HUNCH_GOTO(throwPending);
  sp[1] = array;
  HUNCH_NEXT();
}

HUNCH_SLOW_HANDLER(resolveNewArray) {
  Class* type = runtime::resolveArrayClass(enterVm(pc, frame, thread), frame->method(), pc->bci);
  if (!type) HUNCH_GOTO(throwPending);
  pc->type = type;
  pc->quicken(newArray);
  HUNCH_DISPATCH();
}

Object* allocateDimensions(Thread& thread, Class& type, const Value* firstLength, int32_t dimensions) {
  int32_t lengths[bytecode::kMaxArrayDimensions];
  for (int32_t i = 0; i < dimensions; ++i) lengths[i] = firstLength[-i].asInt();
  return runtime::newMultiArray(thread, type, std::span(lengths, dimensions));
}

HUNCH_HANDLER(newMultiArray) {
  Class* type = runtime::resolveArrayClass(enterVm(pc, frame, thread), frame->method(), pc->bci);
  if (!type) HUNCH_GOTO(throwPending);
  const int32_t dimensions = instructionAt(pc, frame).operand2;
  sp += dimensions;
  Object* array = allocateDimensions(*thread, *type, sp, dimensions);
  if (!array) HUNCH_GOTO(throwPending);
  *sp-- = array;
  HUNCH_NEXT();
}

} // namespace

Handler arrayHandlerFor(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
  case Baload: return loadElement<int8_t, 1>;
  case Caload: return loadElement<uint16_t, 1>;
  case Saload: return loadElement<int16_t, 1>;
  case Iaload:
  case Faload: return loadElement<int32_t, 1>;
  case Laload:
  case Daload: return loadElement<int64_t, 2>;
  case Aaload: return loadReference;
  case Bastore: return storeElement<int8_t, 1>;
  case Castore:
  case Sastore: return storeElement<int16_t, 1>;
  case Iastore:
  case Fastore: return storeElement<int32_t, 1>;
  case Lastore:
  case Dastore: return storeElement<int64_t, 2>;
  case Aastore: return storeReference;
  case Arraylength: return arrayLength;
  case Newarray:
  case Anewarray: return resolveNewArray;
  case Multianewarray: return newMultiArray;
  default: return nullptr;
  }
}

} // namespace hunch::interpreter
