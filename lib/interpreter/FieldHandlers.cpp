#include "interpreter/Handlers.h"
#include "runtime/Engine.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Resolution.h"

#include "runtime/guests/StableValues.h"
#include <array>
#include <utility>

// Cell::number is Field::offset. Loads need no fence for `volatile`: x86-64 keeps their order.
namespace hunch::interpreter {

namespace {

template <BasicType Type>
HUNCH_HANDLER(getField) {
  const Object* object = sp[1].asObject();
  if (!object) HUNCH_GOTO(throwNullPointer);
  if constexpr (Type == BasicType::Reference)
    sp[1] = thread->references.load(object->slotAt(pc->number));
  else
    sp[1] = runtime::loadValue(object->address() + pc->number, Type);
  sp -= bytecode::slotCount(Type) - 1;
  HUNCH_NEXT();
}

template <BasicType Type>
HUNCH_HANDLER(getStatic) {
  *sp = runtime::loadValue(reinterpret_cast<void*>(pc->number), Type);
  sp -= bytecode::slotCount(Type);
  HUNCH_NEXT();
}

template <BasicType Type, bool IsVolatile>
HUNCH_HANDLER(putField) {
  sp += 1 + bytecode::slotCount(Type);
  Object* object = sp->asObject();
  if (!object) HUNCH_GOTO(throwNullPointer);
  if constexpr (Type == BasicType::Reference)
    thread->engine().heap().storeReference(object, pc->number, sp[-1].asObject());
  else
    runtime::storeValue(object->address() + pc->number, Type, sp[-1]);
  if constexpr (IsVolatile) std::atomic_thread_fence(std::memory_order_seq_cst);
  HUNCH_NEXT();
}

template <BasicType Type, bool IsVolatile>
HUNCH_HANDLER(putStatic) {
  sp += bytecode::slotCount(Type);
  runtime::storeValue(reinterpret_cast<void*>(pc->number), Type, *sp);
  if constexpr (IsVolatile) std::atomic_thread_fence(std::memory_order_seq_cst);
  HUNCH_NEXT();
}

template <BasicType Type>
Handler accessorOfType(Opcode opcode, bool isVolatile) {
  switch (opcode) {
  case Opcode::Getfield: return getField<Type>;
  case Opcode::Getstatic: return getStatic<Type>;
  case Opcode::Putfield: return isVolatile ? putField<Type, true> : putField<Type, false>;
  default: return isVolatile ? putStatic<Type, true> : putStatic<Type, false>;
  }
}

template <size_t... Types>
constexpr auto accessorsByType(std::index_sequence<Types...>) {
  return std::array{accessorOfType<static_cast<BasicType>(Types)>...};
}

constexpr auto kAccessors = accessorsByType(std::make_index_sequence<static_cast<size_t>(BasicType::Void)>());

HUNCH_SLOW_HANDLER(resolveField) {
  const bytecode::Instruction instruction = instructionAt(pc, frame);
  const runtime::Field* field =
      runtime::resolveField(enterVm(pc, frame, thread), frame->method(), instruction.opcode, instruction.operand);
  if (!field || (field->isStatic() && !runtime::ensureInitialized(*thread, *field->holder))) HUNCH_GOTO(throwPending);
  const bool isWrite = instruction.opcode == Opcode::Putfield || instruction.opcode == Opcode::Putstatic;
  if (isWrite && runtime::mayRewrite(frame->method(), *field)) {
    pc->field = field;
    HUNCH_GOTO(putWatchedField);
  }
  pc->number = field->offset;
  Handler accessor = kAccessors[static_cast<size_t>(field->type)](instruction.opcode, field->flags.isVolatile());
  // While the class is being initialized, other threads must still wait here. A second write must be announced.
  if (!field->isStatic() ||
      (field->holder->isInitialized() && runtime::peekField(frame->method(), instruction.opcode, instruction.operand)))
    pc->quicken(accessor);
  HUNCH_GOTO(accessor);
}

} // namespace

Handler fieldHandlerFor(Opcode opcode) {
  return opcode >= Opcode::Getstatic && opcode <= Opcode::Putfield ? resolveField : nullptr;
}

} // namespace hunch::interpreter
