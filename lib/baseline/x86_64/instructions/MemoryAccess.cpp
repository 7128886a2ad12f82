#include "baseline/x86_64/instructions/MemoryAccess.h"

#include "baseline/x86_64/Profiler.h"
#include "runtime/Arithmetic.h"
#include "runtime/guests/StableValues.h"

namespace hunch::baseline {

namespace {

/// A constant index below this fits a displacement.
constexpr int32_t kConstantIndexLimit = 1 << 24;

bool isHeapReference(const Memory& memory) {
  return memory.storage == codegen::Storage::Reference && std::holds_alternative<Variable>(memory.address.base);
}

} // namespace

Reg64 MemoryAccess::nonNullAt(size_t depth) {
  const Reg64 object = frame.generalAt(depth);
  if (frame.state.isNonNull(frame.peek(depth))) return object;
  masm.test(object, object);
  exits.exitIf(Condition::Equal);
  frame.state.markNonNull(registerOf(object));
  return object;
}

void MemoryAccess::checkInitialized(const Class& type) {
  if (unit.links.isInitialized(type)) return;
  const Label ready = masm.newLabel();
  masm.cmp(byte[at(&type.state)], static_cast<uint8_t>(runtime::ClassState::Initialized));
  masm.jump(Condition::NotEqual, masm.outOfLine(ready, [&] {
    masm.mov(rax, masm.threadField(offsetof(ThreadRegisters, self)));
    masm.cmp(rax, qword[at(&type.initializer)]);
    exits.exitIf(Condition::NotEqual);
  }));
  masm.bind(ready);
}

void MemoryAccess::load(const Memory& memory, BasicType type, std::optional<Reg64> reusable) {
  if (registersFor(type) == kVectorRegisters) {
    const Xmm result = frame.newVector();
    type == BasicType::Double ? masm.movsd(result, qword[encode(memory.address)])
                              : masm.movss(result, dword[encode(memory.address)]);
    return frame.pushRegister(result, slotCount(type));
  }
  const Reg64 result = reusable ? frame.reuseOrNew(*reusable) : frame.newGeneral();
  SequenceEmitter emitter = unit.emitter();
  if (isHeapReference(memory))
    codegen::loadReference(emitter, referenceIn(result), memory);
  else
    emitter.move(variableIn(result, Variable::Kind::Word), memory);
  frame.pushRegister(result, slotCount(type));
}

void MemoryAccess::prepareStore(BasicType type) {
  const unsigned slots = slotCount(type);
  if (frame.immediateAt(slots)) return;
  const Operand& value = frame.peek(slots);
  if (value.isInRegister() && isVector(value.reg) && registersFor(type) == kVectorRegisters)
    frame.vectorAt(slots);
  else
    frame.generalAt(slots);
}

void MemoryAccess::store(const Memory& memory, BasicType type, bool isVolatile) {
  SequenceEmitter emitter = unit.emitter();
  emitter.keepRax();
  if (!isHeapReference(memory))
    storeBits(memory, type);
  else if (frame.peek(1).isConstant())
    codegen::storeNull(emitter, memory);
  else
    codegen::storeReference(emitter, memory, referenceIn(Reg64(frame.peek(1).reg)));
  if (isVolatile) masm.fullFence();
  unit.hasEffect = true;
}

void MemoryAccess::storeBits(const Memory& memory, BasicType type) {
  const Operand& value = frame.peek(slotCount(type));
  const int bits = static_cast<int>(8 * codegen::bytesOf(memory.storage));
  const Xbyak::Address target = Xbyak::AddressFrame(bits)[encode(memory.address)];
  if (value.isConstant()) {
    const int64_t narrowed = runtime::narrow(value.bits, type == BasicType::Char ? BasicType::Short : type).asInt();
    masm.mov(target, narrowed);
  } else if (isVector(value.reg)) {
    const Xmm source(value.reg - kFirstVector);
    type == BasicType::Double ? masm.movsd(target, source) : masm.movss(target, source);
  } else if (type == BasicType::Boolean) {
    masm.mov(edx, Xbyak::Reg32(value.reg));
    masm.and_(edx, 1);
    masm.mov(target, dl);
  } else {
    masm.mov(target, Reg64(value.reg).changeBit(bits));
  }
}

void MemoryAccess::checkUnset(const Memory& memory, BasicType type) {
  const unsigned bytes = isHeapReference(memory) ? unit.target.bytesOf(type) : codegen::bytesOf(memory.storage);
  masm.cmp(Xbyak::AddressFrame(8 * bytes)[encode(memory.address)], 0);
  exits.exitIf(Condition::NotEqual);
}

void MemoryAccess::compileFieldAccess(const Instruction& instruction) {
  const runtime::Field* field = unit.links.fieldAt(unit.scope->method, instruction.opcode, instruction.operand);
  if (!field) return exits.exitAlways(ExitKind::Unlinked);
  const BasicType type = field->type;
  const unsigned slots = slotCount(type);
  switch (instruction.opcode) {
  case Opcode::Getstatic:
    if (field->flags.isFinal() && type != BasicType::Reference && unit.links.isInitialized(*field->holder)) {
      unit.links.record(runtime::Dependency::onValue(*field));
      const runtime::Value value = field->load(nullptr);
      return frame.pushOperand(Operand::constant(slots == 2 ? value.asLong() : value.asInt()), slots);
    }
    checkInitialized(*field->holder);
    return load(codegen::staticOf(*field), type, std::nullopt);
  case Opcode::Putstatic:
    prepareStore(type);
    checkInitialized(*field->holder);
    if (runtime::mayRewrite(unit.scope->method, *field)) checkUnset(codegen::staticOf(*field), type);
    store(codegen::staticOf(*field), type, field->flags.isVolatile());
    return frame.drop(slots);
  case Opcode::Getfield: {
    const Reg64 object = nonNullAt(1);
    frame.drop(1);
    return load(codegen::fieldOf(referenceIn(object), *field), type, object);
  }
  default:
    prepareStore(type);
    const Memory place = codegen::fieldOf(referenceIn(nonNullAt(slots + 1)), *field);
    if (runtime::mayRewrite(unit.scope->method, *field)) checkUnset(place, type);
    store(place, type, field->flags.isVolatile());
    frame.drop(slots + 1);
  }
}

/// Checks the array at this depth and the index above it. The address may use rax.
Memory MemoryAccess::checkElement(size_t arrayDepth, BasicType type) {
  const std::optional<int32_t> constant = frame.immediateAt(arrayDepth - 1);
  const bool isSmall = constant && *constant >= 0 && *constant < kConstantIndexLimit;
  const Reg64 given = isSmall ? rax : frame.generalAt(arrayDepth - 1);
  const Variable array = referenceIn(nonNullAt(arrayDepth));
  const Variable index = variableIn(rax, Variable::Kind::Int);
  Memory element = codegen::elementOf(unit.target, array, index, type);
  if (isSmall) {
    element.address = {array, element.address.offset + (*constant * element.address.scale)};
    unit.emitter().compare(codegen::lengthOf(array), *constant);
  } else {
    masm.mov(eax, given.cvt32());
    unit.emitter().compare(codegen::lengthOf(array), index);
  }
  exits.exitIf(Condition::BelowOrEqual);
  return element;
}

void MemoryAccess::compileElementLoad(BasicType type) {
  const Memory element = checkElement(2, type);
  const Reg64 array = frame.generalAt(2);
  frame.drop(2);
  load(element, type, array);
}

void MemoryAccess::compileElementStore(BasicType type) {
  const unsigned slots = slotCount(type);
  prepareStore(type);
  if (type == BasicType::Reference) checkElementType();
  const Memory element = checkElement(slots + 2, type);
  if (codegen::LinkView::mayRewriteElement(unit.scope->method, unit.instruction().bci)) checkUnset(element, type);
  const std::optional<int32_t> constant = frame.immediateAt(slots);
  const Label done = masm.newLabel();
  if (type == BasicType::Byte && constant != 0 && constant != 1) {
    // `bastore` also serves arrays of booleans, which keep the lowest bit alone.
    unit.emitter().compare(codegen::classOf(referenceIn(frame.generalAt(3))),
                           codegen::Symbol::of(unit.target.arrayClassOf(BasicType::Boolean)));
    masm.jump(Condition::Equal, masm.outOfLine(done, [&] { storeBits(element, BasicType::Boolean); }));
  }
  store(element, type, false);
  masm.bind(done);
  frame.drop(slots + 2);
}

/// If the index is bad too, the interpreter will throw for that first.
void MemoryAccess::checkElementType() {
  const Reg64 array = nonNullAt(3);
  Profiler(unit).recordType(array);
  if (frame.peek(1).isConstant()) return;
  const Reg64 value = frame.generalAt(1);
  const Label accepted = masm.newLabel();
  if (!frame.state.isNonNull(frame.peek(1))) {
    masm.test(value, value);
    masm.jump(Condition::Equal, accepted);
  }
  SequenceEmitter emitter = unit.emitter();
  codegen::checkElement(emitter, referenceIn(array), referenceIn(value), exits.exitLabel());
  masm.bind(accepted);
}

void MemoryAccess::compileArrayLength() {
  const Reg64 array = nonNullAt(1);
  frame.drop(1);
  load(codegen::lengthOf(referenceIn(array)), BasicType::Int, array);
}

} // namespace hunch::baseline
