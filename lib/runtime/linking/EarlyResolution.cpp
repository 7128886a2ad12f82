#include "runtime/linking/EarlyResolution.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Descriptor.h"
#include "bytecode/Instruction.h"
#include "runtime/Engine.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/linking/Access.h"
#include "runtime/linking/ArrayResolution.h"
#include "runtime/linking/Members.h"
#include "runtime/linking/Resolution.h"
#include "runtime/threads/Thread.h"

namespace hunch::runtime {

namespace {

using bytecode::ConstantTag;
using bytecode::Opcode;

template <class T>
T* quietly(Thread& thread, T* result) {
  thread.takeException();
  return result;
}

/// An access to a private member loads the hosts of both nests.
bool hasNestHost(Thread& thread, Class& type) {
  return type.nestHost || !type.file || type.file->nestHost == 0 ||
         resolveClassEarly(thread, *type.revision, type.file->nestHost);
}

bool canCheckAccess(Thread& thread, Class& from, Class& holder, bytecode::AccessFlags flags) {
  return !flags.isPrivate() || &from == &holder || (hasNestHost(thread, from) && hasNestHost(thread, holder));
}

} // namespace

Class* findClassEarly(Thread& thread, ClassLoader& loader, std::string_view name) {
  if (Class* known = findLoadedClass(loader, name)) return known;
  Engine& engine = thread.engine();
  if (name.starts_with('[')) {
    if (!bytecode::isValidFieldDescriptor(name)) return nullptr;
    const BasicType type = bytecode::basicTypeOf(name.substr(1));
    Class* component = type == BasicType::Reference
                           ? findClassEarly(thread, loader, bytecode::classNameOfDescriptor(name.substr(1)))
                           : &engine.primitiveClass(type);
    return component ? quietly(thread, arrayClassOf(thread, *component)) : nullptr;
  }
  const bool isBuiltIn = loader.guest() && loader.owner().isPermanent() && !loader.base;
  Class* type = isBuiltIn && name.starts_with("java/") ? findLoadedClass(engine.bootLoader(), name) : nullptr;
  return type ? engine.classes().record(loader, *type).recorded : nullptr;
}

bool resolveClassEarly(Thread& thread, Revision& from, uint32_t index) {
  if (peekClass(from, index)) return true;
  const Class* type = findClassEarly(thread, *from.holder->loader, from.file->pool.className(index));
  return type && canAccessClass(*from.holder, *type) && !thread.engine().platform().checksPackageAccess() &&
         quietly(thread, resolveClass(thread, from, index));
}

bool resolveArrayClassEarly(Thread& thread, Method& from, uint32_t bci) {
  if (peekArrayClass(from, bci)) return true;
  return resolveClassEarly(thread, *from.revision, bytecode::decode(from.code()->bytes, bci).operand) &&
         quietly(thread, resolveArrayClass(thread, from, bci));
}

bool resolveConstantEarly(Thread& thread, Revision& from, uint32_t index) {
  if (peekConstant(from, index)) return true;
  const ConstantTag tag = from.file->pool.tag(index);
  if (tag == ConstantTag::Class) return resolveClassEarly(thread, from, index);
  return tag == ConstantTag::String && quietly(thread, resolveConstant(thread, from, index));
}

bool resolveFieldEarly(Thread& thread, Method& from, Opcode opcode, uint32_t index) {
  if (peekField(from, opcode, index)) return true;
  Class& user = *from.holder;
  const bytecode::MemberRef member = from.revision->file->pool.memberRef(index);
  if (!resolveClassEarly(thread, *from.revision, member.classIndex)) return false;
  Field* field = lookupField(*peekClass(*from.revision, member.classIndex), member.name, member.descriptor);
  if (!field || !canCheckAccess(thread, user, *field->holder, field->flags)) return false;
  // Linking would take this for the first write to a static, which is still to come.
  if (opcode == Opcode::Putstatic && !mayWriteFreely(from, *field)) breakAssumption(thread, field->isUnchanged);
  return quietly(thread, resolveField(thread, from, opcode, index)) && peekField(from, opcode, index);
}

bool resolveCallEarly(Thread& thread, Method& from, uint32_t bci) {
  if (peekCall(from, bci)) return true;
  const bytecode::Instruction call = bytecode::decode(from.code()->bytes, bci);
  if (call.opcode == Opcode::Invokedynamic) return false;
  Class& user = *from.holder;
  const bytecode::MemberRef member = from.revision->file->pool.memberRef(call.operand);
  // Resolving its class would tie a static call to one unit for good.
  if (user.loader->base && call.opcode == Opcode::Invokestatic && !findLoadedClass(*user.loader, member.className))
    return false;
  if (!resolveClassEarly(thread, *from.revision, member.classIndex)) return false;

  Class& named = *peekClass(*from.revision, member.classIndex);
  const Method* method =
      findSignaturePolymorphic(named, member.name) ? nullptr : lookupMethod(named, member.name, member.descriptor);
  if (!method || !canCheckAccess(thread, user, *method->holder, method->flags)) return false;
  // A failure of resolveCall would last, with the stack trace of this moment.
  ResolvedCall trial;
  if (!linkMethod(thread, &user, {named, member.name, member.descriptor}, call.opcode, trial)) {
    thread.takeException();
    return false;
  }
  return quietly(thread, resolveCall(thread, from, bci));
}

} // namespace hunch::runtime
