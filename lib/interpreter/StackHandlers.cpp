// Constants, locals and the shuffles of the operand stack.
#include "bytecode/ClassFile.h"
#include "interpreter/Handlers.h"
#include "runtime/linking/Resolution.h"

#include <algorithm>

namespace hunch::interpreter {

namespace {

Value& localOf(const Cell* pc, Frame* frame) { return reinterpret_cast<Value*>(frame)[pc->local.slot]; }

template <int Slots>
HUNCH_HANDLER(pushConstant) {
  *sp = pc->number;
  sp -= Slots;
  HUNCH_NEXT();
}

template <int Slots>
HUNCH_HANDLER(pushResolvedConstant) {
  *sp = *pc->constant;
  sp -= Slots;
  HUNCH_NEXT();
}

HUNCH_SLOW_HANDLER(resolveConstant) {
  runtime::Revision& from = *frame->method().revision;
  const int32_t index = instructionAt(pc, frame).operand;
  Value* constant = runtime::resolveConstant(enterVm(pc, frame, thread), from, index);
  if (!constant) HUNCH_GOTO(throwPending);
  pc->constant = constant;
  const bool isWide = bytecode::slotCount(bytecode::basicTypeOf(from.file->pool.loadableDescriptor(index))) == 2;
  pc->quicken(isWide ? pushResolvedConstant<2> : pushResolvedConstant<1>);
  HUNCH_DISPATCH();
}

template <int Slots>
HUNCH_HANDLER(load) {
  *sp = localOf(pc, frame);
  sp -= Slots;
  HUNCH_NEXT();
}

template <int Slots>
HUNCH_HANDLER(store) {
  sp += Slots;
  localOf(pc, frame) = *sp;
  HUNCH_NEXT();
}

HUNCH_HANDLER(increment) {
  Value& local = localOf(pc, frame);
  local = Value::fromBits(local.bits() + pc->local.second);
  HUNCH_NEXT();
}

template <int Slots>
HUNCH_HANDLER(pop) {
  sp += Slots;
  HUNCH_NEXT();
}

/// Copies the top `Slots` slots to below the `Skipped` ones under them.
template <int Slots, int Skipped>
HUNCH_HANDLER(duplicate) {
  // Slot by slot: one wide load of two recent stores would stall.
  auto* slots = reinterpret_cast<volatile uint64_t*>(sp);
  for (int i = 1; i <= Slots + Skipped; ++i) slots[i - Slots] = slots[i];
  if constexpr (Skipped > 0)
    for (int i = 1; i <= Slots; ++i) slots[Skipped + i] = slots[i - Slots];
  sp -= Slots;
  HUNCH_NEXT();
}

HUNCH_HANDLER(swap) {
  std::swap(sp[1], sp[2]);
  HUNCH_NEXT();
}

HUNCH_HANDLER(loadTwice) {
  sp[0] = localOf(pc, frame);
  sp[-1] = localOf(pc + 1, frame);
  sp -= 2;
  pc += 2;
  HUNCH_DISPATCH();
}

HUNCH_HANDLER(loadAndPushConstant) {
  sp[0] = localOf(pc, frame);
  sp[-1] = pc[1].number;
  sp -= 2;
  pc += 2;
  HUNCH_DISPATCH();
}

HUNCH_HANDLER(storeAndLoad) {
  localOf(pc, frame) = sp[1];
  sp[1] = localOf(pc + 1, frame);
  pc += 2;
  HUNCH_DISPATCH();
}

} // namespace

Handler constantHandlerFor(unsigned slots) { return slots == 2 ? pushConstant<2> : pushConstant<1>; }

Handler fusedHandlerFor(Handler first, Handler second) {
  if (first == load<1> && second == load<1>) return loadTwice;
  if (first == load<1> && second == pushConstant<1>) return loadAndPushConstant;
  if (first == store<1> && second == load<1>) return storeAndLoad;
  return nullptr;
}

Handler stackHandlerFor(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
  case Nop: return pop<0>;
  case Ldc: return resolveConstant;
  case Iload:
  case Fload:
  case Aload: return load<1>;
  case Lload:
  case Dload: return load<2>;
  case Istore:
  case Fstore:
  case Astore: return store<1>;
  case Lstore:
  case Dstore: return store<2>;
  case Iinc: return increment;
  case Pop: return pop<1>;
  case Pop2: return pop<2>;
  case Dup: return duplicate<1, 0>;
  case DupX1: return duplicate<1, 1>;
  case DupX2: return duplicate<1, 2>;
  case Dup2: return duplicate<2, 0>;
  case Dup2X1: return duplicate<2, 1>;
  case Dup2X2: return duplicate<2, 2>;
  case Swap: return swap;
  default: return nullptr;
  }
}

} // namespace hunch::interpreter
