// Fields and array elements. Loads need no fence for `volatile`: x86-64 keeps their order.
#include "baseline/x86_64/MethodCompiler.h"
#include "runtime/Engine.h"
#include "runtime/linking/Resolution.h"

namespace hunch::baseline {

namespace {

/// A constant index below this fits a displacement.
constexpr int32_t kConstantIndexLimit = 1 << 24;

} // namespace

Reg64 MethodCompiler::nonNullAt(size_t depth) {
  const Reg64 object = generalAt(depth);
  if (state_.isNonNull(peek(depth))) return object;
  test(object, object);
  exitIf(Condition::Equal);
  state_.markNonNull(registerOf(object));
  return object;
}

void MethodCompiler::checkInitialized(const Class& type) {
  if (type.isInitialized()) return;
  const Label ready = newLabel();
  cmp(byte[at(&type.state)], static_cast<uint8_t>(runtime::ClassState::Initialized));
  jump(Condition::NotEqual, outOfLine(ready, [&] {
         mov(rax, threadField(offsetof(ThreadRegisters, self)));
         cmp(rax, qword[at(&type.initializer)]);
         exitIf(Condition::NotEqual);
       }));
  bind(ready);
}

/// Pushes the value at `address`, perhaps in the `reusable` register.
void MethodCompiler::loadValue(const Xbyak::RegExp& address, BasicType type, std::optional<Reg64> reusable) {
  if (registersFor(type) == kVectorRegisters) {
    const Xmm result = newVector();
    type == BasicType::Double ? movsd(result, qword[address]) : movss(result, dword[address]);
    return pushRegister(result, slotCount(type));
  }
  const Reg64 result = reusable ? reuseOrNew(*reusable) : newGeneral();
  switch (type) {
  case BasicType::Boolean: movzx(result.cvt32(), byte[address]); break;
  case BasicType::Byte: movsx(result.cvt32(), byte[address]); break;
  case BasicType::Char: movzx(result.cvt32(), word[address]); break;
  case BasicType::Short: movsx(result.cvt32(), word[address]); break;
  case BasicType::Int: mov(result.cvt32(), dword[address]); break;
  default: mov(result, qword[address]);
  }
  pushRegister(result, slotCount(type));
}

/// Puts the value on top where storeValue can take it from with no further register.
void MethodCompiler::prepareStore(BasicType type) {
  const unsigned slots = slotCount(type);
  if (immediateAt(slots)) return;
  const Operand& value = peek(slots);
  if (value.isInRegister() && isVector(value.reg) && registersFor(type) == kVectorRegisters)
    vectorAt(slots);
  else
    generalAt(slots);
}

/// Stores the value on top, with no barrier. Keeps rax and rcx.
void MethodCompiler::storeValue(const Xbyak::RegExp& address, BasicType type, bool isVolatile) {
  const Operand& value = peek(slotCount(type));
  const int bits = static_cast<int>(8 * sizeInBytes(type));
  const Xbyak::Address target = Xbyak::AddressFrame(bits)[address];
  if (value.isConstant()) {
    const int64_t narrowed = runtime::narrow(value.bits, type == BasicType::Char ? BasicType::Short : type).asInt();
    mov(target, narrowed);
  } else if (isVector(value.reg)) {
    const Xmm source(value.reg - kFirstVector);
    type == BasicType::Double ? movsd(target, source) : movss(target, source);
  } else if (type == BasicType::Boolean) {
    mov(edx, Xbyak::Reg32(value.reg));
    and_(edx, 1);
    mov(target, dl);
  } else {
    mov(target, Reg64(value.reg).changeBit(bits));
  }
  if (isVolatile) orderStoresBeforeLoads();
  hasEffect_ = true;
}

void MethodCompiler::orderStoresBeforeLoads() {
  // Faster than mfence. The word is below the frame, so that nothing waits for it.
  lock();
  add(dword[rsp - 64], 0);
}

void MethodCompiler::markCard(const Xbyak::RegExp& address) {
  lea(rdx, ptr[address]);
  shr(rdx, heap::kCardShift);
  mov(rcx, reinterpret_cast<uintptr_t>(engine_.heap().cardBase()));
  mov(byte[rcx + rdx], heap::kDirtyCard);
}

void MethodCompiler::compileFieldAccess(const Instruction& instruction) {
  const runtime::Field* field = runtime::peekField(scope_->method, instruction.opcode, instruction.operand);
  if (!field) return exitAlways(ExitKind::Unlinked);
  const BasicType type = field->type;
  const unsigned slots = slotCount(type);
  switch (instruction.opcode) {
  case Opcode::Getstatic:
    if (field->flags.isFinal() && type != BasicType::Reference && field->holder->isInitialized()) {
      const runtime::Value value = runtime::loadValue(field->staticAddress(), type);
      return pushOperand(Operand::constant(slots == 2 ? value.asLong() : value.asInt()), slots);
    }
    checkInitialized(*field->holder);
    return loadValue(at(field->staticAddress()), type, std::nullopt);
  case Opcode::Putstatic:
    prepareStore(type);
    checkInitialized(*field->holder);
    storeValue(at(field->staticAddress()), type, field->flags.isVolatile());
    return drop(slots);
  case Opcode::Getfield: {
    const Reg64 object = nonNullAt(1);
    drop(1);
    return loadValue(object + field->offset, type, object);
  }
  default:
    prepareStore(type);
    const Xbyak::RegExp address = nonNullAt(slots + 1) + field->offset;
    storeValue(address, type, field->flags.isVolatile());
    if (type == BasicType::Reference && !peek(1).isConstant()) markCard(address);
    drop(slots + 1);
  }
}

/// Checks the array at this depth and the index above it. The address may use rax.
Xbyak::RegExp MethodCompiler::checkElement(size_t arrayDepth, BasicType type) {
  const int bytes = static_cast<int>(sizeInBytes(type));
  const std::optional<int32_t> constant = immediateAt(arrayDepth - 1);
  if (constant && *constant >= 0 && *constant < kConstantIndexLimit) {
    const Reg64 array = nonNullAt(arrayDepth);
    cmp(dword[array + heap::kArrayLengthOffset], *constant);
    exitIf(Condition::BelowOrEqual);
    return array + (heap::kArrayElementsOffset + (*constant * bytes));
  }
  const Reg64 index = generalAt(arrayDepth - 1);
  const Reg64 array = nonNullAt(arrayDepth);
  mov(eax, index.cvt32());
  cmp(eax, dword[array + heap::kArrayLengthOffset]);
  exitIf(Condition::AboveOrEqual);
  return array + rax * bytes + heap::kArrayElementsOffset;
}

void MethodCompiler::compileElementLoad(BasicType type) {
  const Xbyak::RegExp address = checkElement(2, type);
  const Reg64 array = generalAt(2);
  drop(2);
  loadValue(address, type, array);
}

void MethodCompiler::compileElementStore(BasicType type) {
  const unsigned slots = slotCount(type);
  prepareStore(type);
  if (type == BasicType::Reference) checkElementType();
  const Xbyak::RegExp address = checkElement(slots + 2, type);
  const std::optional<int32_t> constant = immediateAt(slots);
  if (type == BasicType::Byte && constant != 0 && constant != 1) {
    // `bastore` also serves arrays of booleans, which keep the lowest bit alone.
    const Label done = newLabel();
    cmp(classIn(generalAt(3)), addressOf(&engine_.arrayClass(BasicType::Boolean)));
    jump(Condition::Equal, outOfLine(done, [&] { storeValue(address, BasicType::Boolean, false); }));
    storeValue(address, type, false);
    bind(done);
  } else {
    storeValue(address, type, false);
  }
  if (type == BasicType::Reference && !constant) markCard(address);
  drop(slots + 2);
}

/// If the index is bad too, the interpreter will throw for that first.
void MethodCompiler::checkElementType() {
  const Reg64 array = nonNullAt(3);
  recordType(array);
  if (peek(1).isConstant()) return;
  const Reg64 value = generalAt(1);
  const Label accepted = newLabel();
  if (!state_.isNonNull(peek(1))) {
    test(value, value);
    jump(Condition::Equal, accepted);
  }
  mov(ecx, classIn(array));
  cmp(ecx, addressOf(&engine_.arrayClass(BasicType::Reference)));
  jump(Condition::Equal, accepted);
  mov(rcx, qword[rcx + offsetof(Class, component)]);
  mov(eax, classIn(value));
  cmp(eax, ecx);
  jump(Condition::NotEqual, outOfLine(accepted, [&] {
         callOutside(routines_.testSubtype);
         exitIf(Condition::NotEqual);
       }));
  bind(accepted);
}

void MethodCompiler::compileArrayLength() {
  const Reg64 array = nonNullAt(1);
  drop(1);
  loadValue(array + heap::kArrayLengthOffset, BasicType::Int, array);
}

} // namespace hunch::baseline
