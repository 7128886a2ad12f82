#include "runtime/code/SlowPaths.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/linking/ArrayResolution.h"
#include "runtime/linking/Resolution.h"
#include "runtime/threads/Monitors.h"

#include "runtime/Executor.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/guests/Guests.h"
#include <cmath>
#include <cstring>

namespace hunch::runtime {

namespace {

using bytecode::Opcode;

bytecode::Instruction instructionAt(const Method& method, uint32_t bci) {
  return bytecode::decode(method.code()->bytes, bci);
}

/// A draft comes to the slow case of a poll also when its meter has run out.
void reportIfDraftIsDue(Thread& thread) {
  CompiledCode* code = FrameWalker(thread).code();
  if (code && code->isDraft() && code->meter->untilReport < 0) thread.engine().executor().reportDraft(thread, *code);
}

void doPoll(Thread& thread) {
  // No handler is compiled for a poll, so the deoptimizer throws this error.
  if (thread.hasFaultedAccess) return FrameWalker(thread).redirectReturn();
  reportIfDraftIsDue(thread);
  pollOrThrow(thread);
}

uint64_t doReturnNumber(Thread& thread, uint64_t bits) {
  pollOrThrow(thread);
  return bits;
}

Object* doReturnReference(Thread& thread, Object* object) {
  const Handle result(thread, object);
  pollOrThrow(thread);
  return result;
}

void doCheckStack(Thread& thread, uintptr_t bytes) {
  if (reinterpret_cast<uintptr_t>(thread.anchor.fp) - bytes < thread.stackLimit) {
    throwStackOverflow(thread);
    return;
  }
  reportIfDraftIsDue(thread);
  pollOrThrow(thread);
}

Object* doNewYoung(Thread& thread, const Class& type, int32_t length) {
  heap::Heap& heap = thread.engine().heap();
  Object* object = heap.allocateWithoutCollecting(thread.buffer, type, length);
  if (heap.isOverdue()) thread.requestPoll();
  return object;
}

void doAnnounceRewrite(Thread& thread, Method& method, uint32_t bci, Object* holder) {
  const bytecode::Instruction store = instructionAt(method, bci);
  if (store.opcode == Opcode::Putfield || store.opcode == Opcode::Putstatic) {
    const Field& field =
        *peekField(method, store.opcode == Opcode::Putfield ? Opcode::Getfield : Opcode::Getstatic, store.operand);
    if (!field.isWatched) return;
    if (field.isStatic()) holder = field.holder->mirror();
  }
  thread.engine().guests().stableValues.announceRewrite(thread, holder);
}

int32_t doTryEnterMonitor(Thread& thread, Object* object) { return tryEnterMonitor(thread, object); }
int32_t doTryExitMonitor(Thread& thread, Object* object) { return tryExitMonitor(thread, object); }
int32_t doIsSubtype(Thread&, const Class& type, const Class& other) { return type.isSubtypeOf(other); }
const Class* doFindSupertype(Thread&, const Class& type, const Class& other) {
  return type.isSubtypeOf(other) ? &other : nullptr;
}
Method* doSelectMethod(Thread&, const Class& type, Method& method) { return type.select(method); }
int32_t doIsCallerSensitive(Thread&, const Method& method) { return method.isCallerSensitive; }
int32_t doIdentityHash(Thread& thread, Object* object) { return object ? identityHash(thread, object) : 0; }
double doFloatRemainder(Thread&, double a, double b) { return std::fmod(a, b); }

void doThrow(Thread& thread, Object* exception) {
  thread.pendingException = exception;
  if (thread.shouldPoll()) thread.poll(); // This leaves a frame, as a return does.
}

int32_t doTryCopyArray(Thread& thread, Object* source, int32_t from, Object* target, int32_t to, int32_t count) {
  return tryCopyArray(thread, source, from, target, to, count);
}

void doMoveBytes(Thread&, void* to, const void* from, size_t bytes) { moveElements(to, from, bytes); }

void doMoveReferences(Thread& thread, heap::HeapSlot to, heap::HeapSlot from, size_t bytes) {
  thread.engine().heap().copyReferences(to, from, bytes);
}

int32_t doAcceptsElement(Thread&, const Object* array, const Object* element) {
  return !element || classOf(element).isSubtypeOf(*classOf(array).component);
}

Value* doLinkConstant(Thread& thread, Method& method, uint32_t bci) {
  return resolveConstant(thread, *method.revision, instructionAt(method, bci).operand);
}

intptr_t doLinkField(Thread& thread, Method& method, uint32_t bci) {
  const bytecode::Instruction instruction = instructionAt(method, bci);
  const Field* field = resolveField(thread, method, instruction.opcode, instruction.operand);
  return field && (!field->isStatic() || ensureInitialized(thread, *field->holder)) ? field->offset : 0;
}

Method* doLinkCall(Thread& thread, Method& method, uint32_t bci, Object* object) {
  const Handle receiver(thread, object);
  const ResolvedCall* link = resolveCall(thread, method, bci);
  if (!link) return nullptr;
  const ResolvedCall call = *link; // An initializer may undo the link.
  if (call.dispatch == Dispatch::Static && !ensureInitialized(thread, *call.method->holder)) return nullptr;

  thread.compiledArguments[Thread::kMaxArguments - 1] = call.appendix ? *call.appendix : nullptr;
  const Opcode opcode = instructionAt(method, bci).opcode;
  if (opcode == Opcode::Invokestatic || opcode == Opcode::Invokedynamic) return call.method;
  if (!receiver.get()) {
    throwNullPointer(thread);
    return nullptr;
  }

  const Class& type = classOf(receiver);
  if (call.requiredInterface && !type.isSubtypeOf(*call.requiredInterface)) {
    throwMissingInterface(thread, type, *call.requiredInterface);
    return nullptr;
  }
  return call.dispatches() ? type.select(*call.method) : call.method;
}

Object* doLinkAndNewInstance(Thread& thread, Method& method, uint32_t bci) {
  Class* type = resolveClass(thread, *method.revision, instructionAt(method, bci).operand);
  return type ? newInstance(thread, *type) : nullptr;
}

Object* doLinkAndNewArray(Thread& thread, Method& method, uint32_t bci, int32_t first, int32_t second) {
  const bytecode::Instruction instruction = instructionAt(method, bci);
  const size_t dimensions = instruction.opcode == Opcode::Multianewarray ? instruction.operand2 : 1;
  int32_t lengths[bytecode::kMaxArrayDimensions] = {first, second};
  for (size_t i = 2; i < dimensions; ++i) lengths[i] = thread.compiledArguments[i - 2].asInt();
  Class* type = resolveArrayClass(thread, method, bci);
  return type ? newMultiArray(thread, *type, std::span(lengths, dimensions)) : nullptr;
}

int32_t doLinkAndTestType(Thread& thread, Method& method, uint32_t bci, const Object* object) {
  if (!object) return 0;
  const Class& actual = classOf(object);
  const KeptClasses kept(actual);
  const bytecode::Instruction instruction = instructionAt(method, bci);
  const Class* wanted = resolveClass(thread, *method.revision, instruction.operand);
  if (!wanted) return 0;
  if (actual.isSubtypeOf(*wanted)) return 1;
  if (instruction.opcode == Opcode::Checkcast) throwClassCast(thread, actual, *wanted);
  return 0;
}

int32_t doFindHandler(Thread& thread, Method& method, uint32_t bci, Object* exception) {
  thread.pendingException = exception;
  return findHandler(thread, method, bci);
}

constexpr auto& doNewInstance = newInstance;
constexpr auto& doNewArray = newArray;
constexpr auto& doClone = cloneObject;
constexpr auto& doEnterMonitor = enterMonitor;
constexpr auto& doExitMonitor = exitMonitor;
constexpr auto& doInitialize = ensureInitialized;
constexpr auto& doThrowNullPointer = throwNullPointer;
constexpr auto& doThrowDivisionByZero = throwDivisionByZero;
constexpr auto& doThrowIndexOutOfBounds = throwIndexOutOfBounds;
constexpr auto& doThrowNegativeSize = throwNegativeArraySize;
constexpr auto& doThrowAccessFault = throwAccessFault;
constexpr auto& doThrowClassCast = throwClassCast;
constexpr auto& doThrowArrayStore = throwArrayStore;
constexpr auto& doThrowMissingInterface = throwMissingInterface;

} // namespace

#define HUNCH_DEFINE(name, effects)                                                                                    \
  const SlowPath k##name = {#name, reinterpret_cast<const void*>(&do##name), SlowPath::Effects::effects};
HUNCH_SLOW_PATHS(HUNCH_DEFINE)
#undef HUNCH_DEFINE

const SlowPath* findSlowPath(std::string_view name) {
#define HUNCH_LIST(name, effects) &k##name,
  for (const SlowPath* path : {HUNCH_SLOW_PATHS(HUNCH_LIST)})
    if (path->name == name) return path;
#undef HUNCH_LIST
  return nullptr;
}

} // namespace hunch::runtime
