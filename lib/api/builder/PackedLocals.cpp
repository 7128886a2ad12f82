#include "api/builder/PackedLocals.h"

#include "bytecode/Descriptor.h"

namespace hunch::api {

using bytecode::BasicType;
using enum bytecode::Opcode;

void PackedLocals::pushInt(uint32_t value) {
  value <= INT16_MAX ? code_.emit(Sipush, static_cast<int32_t>(value))
                     : code_.emit(Ldc, pool_.intValue(static_cast<int32_t>(value)));
}

void PackedLocals::pushArrays() {
  code_.emit(Aload, firstArray_);
  code_.emit(Aload, firstArray_ + 1);
}

void PackedLocals::newArrays(uint32_t length) {
  pushInt(length);
  code_.emit(Anewarray, pool_.className("java/lang/Object"));
  code_.emit(Astore, firstArray_);
  pushInt(length);
  code_.emit(Newarray, bytecode::arrayCodeOf(BasicType::Long));
  code_.emit(Astore, firstArray_ + 1);
}

void PackedLocals::callStatic(std::string_view owner, std::string_view name, std::string_view descriptor) {
  code_.emit(Invokestatic, pool_.memberRef(bytecode::ConstantTag::Methodref, owner, name, descriptor));
}

void PackedLocals::loadReference(uint32_t index, std::string_view className) {
  code_.emit(Aload, firstArray_);
  pushInt(index);
  code_.emit(Aaload);
  if (className != "java/lang/Object") code_.emit(Checkcast, pool_.className(className));
}

void PackedLocals::storeReference(uint32_t index) {
  code_.emit(Aload, firstArray_);
  code_.emit(Swap);
  pushInt(index);
  code_.emit(Swap);
  code_.emit(Aastore);
}

void PackedLocals::pack(const MethodState::Variable& variable) {
  const BasicType type = bytecode::basicTypeOf(variable.descriptor);
  code_.emit(Aload, firstArray_ + (type == BasicType::Reference ? 0 : 1));
  pushInt(variable.slot);
  code_.emit(opcodeFor(Iload, variable.descriptor), firstSlot_ + static_cast<int32_t>(variable.slot));
  if (type == BasicType::Reference) return code_.emit(Aastore);
  if (type == BasicType::Float) callStatic("java/lang/Float", "floatToRawIntBits", "(F)I");
  if (type == BasicType::Double) callStatic("java/lang/Double", "doubleToRawLongBits", "(D)J");
  if (bytecode::slotCount(type) == 1) code_.emit(I2l);
  code_.emit(Lastore);
}

void PackedLocals::unpack(const MethodState::Variable& variable) {
  const BasicType type = bytecode::basicTypeOf(variable.descriptor);
  if (type == BasicType::Reference) {
    loadReference(variable.slot, bytecode::classNameOfDescriptor(variable.descriptor));
  } else {
    code_.emit(Aload, firstArray_ + 1);
    pushInt(variable.slot);
    code_.emit(Laload);
    if (bytecode::slotCount(type) == 1) code_.emit(L2i);
    if (type == BasicType::Float) callStatic("java/lang/Float", "intBitsToFloat", "(I)F");
    if (type == BasicType::Double) callStatic("java/lang/Double", "longBitsToDouble", "(J)D");
  }
  code_.emit(opcodeFor(Istore, variable.descriptor), firstSlot_ + static_cast<int32_t>(variable.slot));
}

} // namespace hunch::api
