// Allocation, type tests and monitors.
#include "baseline/x86_64/MethodCompiler.h"
#include "profile/Counters.h"
#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"
#include "runtime/code/SlowPaths.h"
#include "runtime/linking/ArrayResolution.h"
#include "runtime/linking/Resolution.h"

namespace hunch::baseline {

namespace {

constexpr size_t kBufferTop = offsetof(ThreadRegisters, buffer.top);
constexpr size_t kBufferEnd = offsetof(ThreadRegisters, buffer.end);
constexpr size_t kLocksTop = offsetof(ThreadRegisters, heldLocks.top);
constexpr size_t kLocksLimit = offsetof(ThreadRegisters, heldLocks.limit);

} // namespace

/// The whole stack is saved, and the arguments are in rsi, rdx, rcx and r8. Objects may move.
void MethodCompiler::callRuntime(const runtime::SlowPath& path) {
  mov(rdi, reinterpret_cast<uintptr_t>(path.function));
  callOutside(engine_.codeCache().stubs().callRuntime);
  recordCall(height());
}

/// Takes the memory from `object` up to rax from the thread's buffer, where it is zero already, or else goes `slow`.
void MethodCompiler::claimMemory(const Reg64& object, const Class& type, Label slow) {
  cmp(rax, threadField(kBufferEnd));
  jump(Condition::Above, slow);
  mov(threadField(kBufferTop), rax);
  mov(classIn(object), addressOf(&type));
}

void MethodCompiler::compileNew() {
  if (refuseInInlinedMethod()) return;
  const Class* type = runtime::peekClass(*root_.method.holder, instruction().operand);
  if (!type) return exitAlways(ExitKind::Unlinked);
  const Reg64 object = newGeneral();
  const Label done = newLabel();
  const Label slow = outOfLine(done, [&] {
    aroundCall([&] {
      mov(esi, addressOf(type));
      callRuntime(runtime::kNewInstance);
    });
    mov(object, rax);
  });
  if (type->flags.isAbstract() || type->isInterface() || type->instanceSize >= heap::kLargeObjectBytes) {
    jump(slow);
  } else {
    checkInitialized(*type);
    mov(object, threadField(kBufferTop));
    lea(rax, ptr[object + type->instanceSize]);
    claimMemory(object, *type, slow);
  }
  bind(done);
  state_.markNonNull(registerOf(object));
  pushRegister(object);
}

void MethodCompiler::compileNewArray() {
  if (refuseInInlinedMethod()) return;
  const Class* type = runtime::peekArrayClass(root_.method, instruction().bci);
  if (!type) return exitAlways(ExitKind::Unlinked);
  const Xbyak::Reg32 length = generalAt(1).cvt32();
  const Reg64 array = newGeneral();
  const Label done = newLabel();
  const Label slow = outOfLine(done, [&] {
    test(length, length);
    exitIf(Condition::Less);
    aroundCall([&] {
      mov(edx, length);
      mov(esi, addressOf(type));
      callRuntime(runtime::kNewArray);
    });
    mov(array, rax);
  });
  mov(eax, length);
  cmp(eax, (heap::kLargeObjectBytes / 2) / type->elementSize);
  jump(Condition::Above, slow);
  mov(array, threadField(kBufferTop));
  lea(rax, ptr[array + rax * type->elementSize + (heap::kArrayElementsOffset + heap::kObjectAlignment - 1)]);
  and_(rax, -static_cast<int32_t>(heap::kObjectAlignment));
  claimMemory(array, *type, slow);
  mov(dword[array + heap::kArrayLengthOffset], length);
  bind(done);
  drop(1);
  state_.markNonNull(registerOf(array));
  pushRegister(array);
}

void MethodCompiler::compileNewMultiArray() {
  if (refuseInInlinedMethod()) return;
  const size_t dimensions = instruction().operand2;
  const size_t first = height() - dimensions;
  saveStack(height());
  state_.forgetRegisters(kAllRegisters);
  for (size_t i = 2; i < dimensions; ++i) {
    loadOperand(registerOf(rax), first + i);
    mov(threadField(offsetof(ThreadRegisters, compiledArguments) + ((i - 2) * sizeof(runtime::Value))), rax);
  }
  mov(esi, addressOf(&root_.method));
  mov(edx, instruction().bci);
  loadOperand(registerOf(rcx), first);
  if (dimensions > 1) loadOperand(registerOf(r8), first + 1);
  callRuntime(runtime::kLinkAndNewArray);
  drop(dimensions);
  pushResult(BasicType::Reference);
}

/// Sets the zero flag if the object, which is not null, is of this type.
void MethodCompiler::testSubtype(const Reg64& object, const Class& type) {
  if (type.isLeaf()) return cmp(classIn(object), addressOf(&type));
  mov(eax, classIn(object));
  if (type.depth < Class::kDisplaySize)
    return cmp(qword[rax + offsetof(Class, display) + (type.depth * sizeof(Class*))], addressOf(&type));
  mov(ecx, addressOf(&type));
  if (type.isInterface()) return callOutside(routines_.findInterface);
  cmp(eax, ecx);
  skipIf(Condition::Equal, [&] { callOutside(routines_.testSubtype); });
}

void MethodCompiler::compileTypeTest(bool isCast) {
  const Class* type = runtime::peekClass(*scope_->method.holder, instruction().operand);
  if (!type && refuseInInlinedMethod()) return;
  const Reg64 object = generalAt(1);
  const Reg64 result = isCast ? object : newGeneral();
  const Label done = newLabel();
  if (!isCast) xor_(result.cvt32(), result.cvt32());
  if (!state_.isNonNull(peek(1))) {
    test(object, object);
    jump(Condition::Equal, tier_ == 3 ? outOfLine(done, [&] { count(offsetof(profile::TypeCounts, nulls)); }) : done);
  }
  // A test of null does not resolve its class, so this may be all that the instruction ever needs.
  if (!type) {
    exitIf(Condition::Always, ExitKind::Unlinked);
  } else {
    recordType(object);
    testSubtype(object, *type);
    isCast ? exitIf(Condition::NotEqual) : sete(result.cvt8());
  }
  bind(done);
  if (isCast) return;
  drop(1);
  pushRegister(result);
}

void MethodCompiler::compileMonitor(bool enters) {
  if (refuseInInlinedMethod()) return;
  const Reg64 object = nonNullAt(1);
  enters ? enterMonitor(object, [&] { return exitLabel(); }) : exitMonitor(object);
  drop(1);
}

/// Sets the zero flag if the helper failed. Keeps `object`, which the state need not know of.
void MethodCompiler::callMonitorHelper(const runtime::SlowPath& helper, const Reg64& object) {
  aroundCall([&] {
    push(object);
    push(object);
    mov(rsi, object);
    mov(rdi, threadField(offsetof(ThreadRegisters, self)));
    mov(rax, reinterpret_cast<uintptr_t>(helper.function));
    call(rax);
    pop(object);
    pop(object);
  });
  test(eax, eax);
}

/// Changes the lock bits of the mark word, and sets the zero flag, if they are as expected.
void MethodCompiler::changeLock(const Reg64& object, uint32_t from, uint32_t to) {
  mov(eax, dword[object + heap::kMarkOffset]);
  and_(eax, ~heap::kLockMask);
  lea(edx, ptr[rax + to]);
  if (from != 0) or_(eax, from);
  lock();
  cmpxchg(dword[object + heap::kMarkOffset], edx);
}

/// The code goes on at the label that `failure` gives if another thread holds the lock.
void MethodCompiler::enterMonitor(const Reg64& object, llvm::function_ref<Label()> failure) {
  const Label done = newLabel();
  const Label slow = outOfLine(done, [&] {
    callMonitorHelper(runtime::kTryEnterMonitor, object);
    jump(Condition::Equal, failure());
  });
  mov(rcx, threadField(kLocksTop));
  cmp(rcx, threadField(kLocksLimit));
  jump(Condition::Equal, slow);
  changeLock(object, heap::kUnlocked, heap::kThinLocked);
  jump(Condition::NotEqual, slow);
  mov(qword[rcx], object);
  add(rcx, sizeof(runtime::Object*));
  mov(threadField(kLocksTop), rcx);
  bind(done);
}

void MethodCompiler::exitMonitor(const Reg64& object) {
  const Label done = newLabel();
  const Label slow = outOfLine(done, [&] {
    callMonitorHelper(runtime::kTryExitMonitor, object);
    exitIf(Condition::Equal);
  });
  mov(rcx, threadField(kLocksTop));
  sub(rcx, sizeof(runtime::Object*));
  cmp(qword[rcx], object);
  jump(Condition::NotEqual, slow);
  // The lock stays taken if it was entered further out too.
  const Label scan = newLabel();
  mov(rdx, rcx);
  bind(scan);
  sub(rdx, sizeof(runtime::Object*));
  cmp(qword[rdx], object);
  const Label popEntry = newLabel();
  jump(Condition::Equal, popEntry);
  cmp(qword[rdx], 0);
  jump(Condition::NotEqual, scan);
  changeLock(object, heap::kThinLocked, heap::kUnlocked);
  jump(Condition::NotEqual, slow);
  bind(popEntry);
  mov(threadField(kLocksTop), rcx);
  bind(done);
}

} // namespace hunch::baseline
