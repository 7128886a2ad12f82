// What the interpreter does for a program that is an interpreter itself: see docs/interpreters.md.

#include "bytecode/MethodFlow.h"
#include "interpreter/Handlers.h"
#include "interpreter/Transitions.h"
#include "profile/GuestPositions.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/classes/Unloading.h"
#include "runtime/guests/Guests.h"

namespace hunch::interpreter {

using profile::MethodProfile;

namespace {

/// A report of back edges stands for about a thousand of them, and heats an object as much as this many calls.
constexpr uint64_t kHeatOfLoopReport = 8;
/// A look at a loop's frame costs more than a turn. The period is a prime, so as not to keep step with the guest.
constexpr uint32_t kVisitsAllObserved = 16;
constexpr uint32_t kObservationPeriod = 61;

/// Null if there is none to be had.
MethodVersion* positionAfter(MethodVersion& previous, uint32_t bci, int32_t pc) {
  MethodVersion& whole = previous.whole();
  std::atomic<MethodVersion*>& latest = MethodProfile::of(previous).nextPosition;
  MethodVersion* position = latest.load(std::memory_order_acquire);
  if (position && position->guestPc == pc && position->callerBci == bci && !whole.staysPlain) return position;
  position = whole.followsGuest() ? profile::GuestPositions::of(whole).at(bci, pc) : nullptr;
  if (position) latest.store(position, std::memory_order_release);
  return position;
}

/// The operands are the guest's pc and a label.
HUNCH_HANDLER(passMergePoint) {
  MethodVersion& previous = *frame->version;
  MethodVersion& whole = previous.whole();
  const int32_t next = sp[2].asInt();
  MethodVersion* position = positionAfter(previous, pc->bci, next);
  frame->version = position ? position : &whole;
  if (position && MethodProfile::of(*position).invocations.count++ == 0) ++profileOf(frame).parts;
  if (position && previous.isForPosition() && next <= previous.guestPc) {
    const auto visits = MethodProfile::of(*position).invocations.count;
    if (visits < kVisitsAllObserved || visits % kObservationPeriod == 0)
      profile::GuestPositions::of(whole).observeLoop(*frame);
    const MethodProfile& profile = profileOf(frame);
    if (profile.backEdges.count >= profile.backEdges.reportAt || MethodProfile::of(*position).hasLoopCode) {
      if (auto* code = thread->engine().executor().reportBackEdges(enterVm(pc, frame, thread), *position, pc->bci)) {
        pc = reinterpret_cast<Cell*>(const_cast<runtime::CompiledCode*>(code));
        HUNCH_GOTO(enterLoopCode);
      }
      // Only the whole version has baseline code, which the next turn will enter.
      if (profile.awaitsCode) frame->version = &whole;
    }
  }
  ++sp;
  HUNCH_NEXT();
}

HUNCH_HANDLER(skipPosition) {
  sp += 2;
  HUNCH_NEXT();
}

uint64_t bitsOf(Value value, BasicType type) {
  return bytecode::slotCount(type) == 2 || type == BasicType::Reference ? value.bits()
                                                                        : static_cast<uint32_t>(value.bits());
}

Value elementOf(Array& array, int32_t index) {
  const Class& type = runtime::classOf(&array);
  if (type.component->basicType == BasicType::Reference) return array.referenceAt(index);
  return runtime::loadValue(array.address() + array.offsetOf(index), type.component->basicType);
}

void announceIfChanged(Thread& thread, Object* holder, BasicType type, Value before, Value after) {
  if (bitsOf(before, type) != 0 && bitsOf(before, type) != bitsOf(after, type))
    thread.engine().guests().stableValues.announceRewrite(thread, holder);
}

} // namespace

void* findCounters(const Cell* pc, const Frame* frame) {
  return MethodProfile::of(*frame->version).countersAt(pc->bci);
}

Handler primitiveHandlerFor(const Method& from, const Method& callee) {
  if (callee.primitive == runtime::Primitive::MergePoint && from.dispatchLoops) return passMergePoint;
  return callee.primitive == runtime::Primitive::Position ? skipPosition : nullptr;
}

HUNCH_SLOW_HANDLER(selectVersion) {
  runtime::Specializations& versions = *frame->method().specializations;
  MethodVersion& chosen = versions.select(frame->slot(versions.local())->asObject(), 1);
  frame->version = &chosen;
  if (!chosen.profile) {
    MethodProfile::of(chosen);
    runtime::collectIfMetadataHasGrown(enterVm(pc, frame, thread).engine());
  }
  sp = saveArguments(frame->slot(0), chosen.method->argumentSlots, thread);
  pc = reinterpret_cast<Cell*>(&chosen);
  frame = static_cast<Frame*>(const_cast<void*>(chosen.interpretedEntry.load(std::memory_order_acquire)));
  HUNCH_GOTO(replaceFrame);
}

bool leaveColdVersion(Frame* frame, uint32_t bci) {
  runtime::Specializations& versions = *frame->method().specializations;
  if (!frame->version->body->flow().liveReferencesAt(bci).test(versions.local())) return false;
  // The method may have put another object there. That does no harm, since a loop's code checks what it takes over.
  MethodVersion& chosen = versions.select(frame->slot(versions.local())->asObject(), kHeatOfLoopReport);
  if (&chosen == frame->version) return false;
  frame->profile = &MethodProfile::of(chosen);
  frame->version = &chosen;
  return true;
}

HUNCH_SLOW_HANDLER(storeWatchedElement) {
  const Opcode opcode = instructionAt(pc, frame).opcode;
  Handler plain = arrayHandlerFor(opcode);
  if (!thread->engine().guests().stableStores.mayRewrite(frame->method(), pc->bci)) {
    pc->quicken(plain);
    HUNCH_GOTO(plain);
  }
  Value* operands = sp + (opcode == Opcode::Lastore || opcode == Opcode::Dastore ? 4 : 3);
  Array* array = operands->asArray();
  const int32_t index = operands[-1].asInt();
  if (!array || index < 0 || index >= array->length()) HUNCH_GOTO(plain);
  const Class& arrayClass = runtime::classOf(array);
  const BasicType type = arrayClass.component->basicType;
  const Object* stored = type == BasicType::Reference ? operands[-2].asObject() : nullptr;
  if (stored && !runtime::classOf(stored).isSubtypeOf(*arrayClass.component)) HUNCH_GOTO(plain);
  const Value before = elementOf(*array, index);
  if (type == BasicType::Reference)
    thread->engine().heap().storeReference(array->slotOf(index), operands[-2].asObject());
  else
    runtime::storeValue(array->address() + array->offsetOf(index), type, runtime::narrow(operands[-2], type));
  announceIfChanged(enterVm(pc, frame, thread), array, type, before, elementOf(*array, index));
  sp = operands;
  HUNCH_NEXT();
}

HUNCH_SLOW_HANDLER(putWatchedField) {
  const runtime::Field& field = *pc->field;
  sp += bytecode::slotCount(field.type);
  const Value value = runtime::narrow(*sp, field.type);
  Object* object = field.isStatic() ? field.holder->mirror() : (++sp)->asObject();
  if (!object) HUNCH_GOTO(throwNullPointer);
  const Value before = field.load(object);
  field.store(object, value);
  if (field.flags.isVolatile()) std::atomic_thread_fence(std::memory_order_seq_cst);
  announceIfChanged(enterVm(pc, frame, thread), object, field.type, before, field.load(object));
  HUNCH_NEXT();
}

} // namespace hunch::interpreter
