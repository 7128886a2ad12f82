#include "baseline/x86_64/instructions/Objects.h"

#include "baseline/x86_64/Profiler.h"
#include "baseline/x86_64/RuntimeCalls.h"
#include "baseline/x86_64/instructions/MemoryAccess.h"
#include "profile/Counters.h"

namespace hunch::baseline {

void Objects::compileNew() {
  if (exits.refuseInInlinedMethod()) return;
  const Class* type = unit.links.classAt(unit.root.method, unit.instruction().operand);
  if (!type) return exits.exitAlways(ExitKind::Unlinked);
  const Reg64 object = frame.newGeneral();
  const Label done = masm.newLabel();
  const Label slow = masm.outOfLine(done, [&] {
    frame.aroundCall([&] {
      masm.mov(esi, addressOf(type));
      RuntimeCalls(unit).callRuntime(runtime::kNewInstance, 0);
    });
    masm.mov(object, rax);
  });
  if (type->flags.isAbstract() || type->isInterface() || type->instanceSize >= heap::kLargeObjectBytes) {
    masm.jump(slow);
  } else {
    MemoryAccess(unit).checkInitialized(*type);
    SequenceEmitter emitter = unit.emitter();
    codegen::allocateInstance(emitter, referenceIn(object), *type, slow);
  }
  masm.bind(done);
  frame.state.markNonNull(registerOf(object));
  frame.pushRegister(object);
}

void Objects::compileNewArray() {
  if (exits.refuseInInlinedMethod()) return;
  const Class* type = unit.links.arrayClassAt(unit.root.method, unit.instruction().bci);
  if (!type) return exits.exitAlways(ExitKind::Unlinked);
  const Xbyak::Reg32 length = frame.generalAt(1).cvt32();
  const Reg64 array = frame.newGeneral();
  const Label done = masm.newLabel();
  const Label slow = masm.outOfLine(done, [&] {
    masm.test(length, length);
    exits.exitIf(Condition::Less);
    frame.aroundCall([&] {
      masm.mov(edx, length);
      masm.mov(esi, addressOf(type));
      RuntimeCalls(unit).callRuntime(runtime::kNewArray, 1);
    });
    masm.mov(array, rax);
  });
  SequenceEmitter emitter = unit.emitter();
  codegen::allocateArray(emitter, referenceIn(array), *type, variableIn(length.cvt64(), Variable::Kind::Int), slow);
  masm.bind(done);
  frame.drop(1);
  frame.state.markNonNull(registerOf(array));
  frame.pushRegister(array);
}

void Objects::compileNewMultiArray() {
  if (exits.refuseInInlinedMethod()) return;
  const size_t dimensions = unit.instruction().operand2;
  const size_t first = frame.height() - dimensions;
  frame.saveStack(frame.height());
  frame.state.forgetRegisters(kAllRegisters);
  for (size_t i = 2; i < dimensions; ++i) {
    frame.loadOperand(registerOf(rax), first + i);
    masm.mov(masm.threadField(offsetof(ThreadRegisters, compiledArguments) + ((i - 2) * sizeof(runtime::Value))), rax);
  }
  masm.mov(esi, addressOf(&unit.root.method));
  masm.mov(edx, unit.instruction().bci);
  frame.loadOperand(registerOf(rcx), first);
  if (dimensions > 1) frame.loadOperand(registerOf(r8), first + 1);
  RuntimeCalls(unit).callRuntime(runtime::kLinkAndNewArray, dimensions);
  frame.drop(dimensions);
  frame.pushResult(BasicType::Reference);
}

void Objects::testSubtype(const Reg64& object, const Class& type) {
  SequenceEmitter emitter = unit.emitter();
  emitter.compare(codegen::findSupertype(emitter, codegen::classOf(referenceIn(object)), type),
                  codegen::Symbol::of(type));
}

void Objects::compileTypeTest(bool isCast) {
  const Class* type = unit.links.classAt(unit.scope->method, unit.instruction().operand);
  if (!type && exits.refuseInInlinedMethod()) return;
  const Reg64 object = frame.generalAt(1);
  const Reg64 result = isCast ? object : frame.newGeneral();
  const Label done = masm.newLabel();
  if (!isCast) masm.xor_(result.cvt32(), result.cvt32());
  if (!frame.state.isNonNull(frame.peek(1))) {
    masm.test(object, object);
    masm.jump(Condition::Equal,
              unit.tier == 3 ? masm.outOfLine(done, [&] { Profiler(unit).count(offsetof(profile::TypeCounts, nulls)); })
                             : done);
  }
  // A test of null does not resolve its class, so this may be all that the instruction ever needs.
  if (!type) {
    exits.exitIf(Condition::Always, ExitKind::Unlinked);
  } else {
    Profiler(unit).recordType(object);
    testSubtype(object, *type);
    isCast ? exits.exitIf(Condition::NotEqual) : masm.sete(result.cvt8());
  }
  masm.bind(done);
  if (isCast) return;
  frame.drop(1);
  frame.pushRegister(result);
}

} // namespace hunch::baseline
