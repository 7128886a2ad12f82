// The natives of MethodHandleNatives, through which the library finds the members that its handles point at.

#include "jdk/invoke/MemberNames.h"

#include "bytecode/ClassFile.h"
#include "jdk/Jvm.h"
#include "jdk/classes/Hints.h"
#include "jdk/classes/Loading.h"
#include "jdk/classes/RawWrites.h"
#include "jdk/classes/Reflection.h"
#include "jdk/invoke/CallSites.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"
#include "runtime/linking/Members.h"

namespace hunch::jdk {
namespace {

using bytecode::Opcode;
using bytecode::ReferenceKind;

// MemberName.flags, above the modifiers.
constexpr int32_t kIsMethod = 0x10000;
constexpr int32_t kIsConstructor = 0x20000;
constexpr int32_t kIsField = 0x40000;
constexpr int32_t kIsCallerSensitive = 0x100000;
constexpr int32_t kIsTrustedFinal = 0x200000;
constexpr int32_t kKindShift = 24;
constexpr int32_t kKindMask = 0xF;

int32_t flagsOf(ReferenceKind kind) { return static_cast<int32_t>(kind) << kKindShift; }
ReferenceKind kindOf(const Object* member) {
  return static_cast<ReferenceKind>((known::memberFlags.get(member) >> kKindShift) & kKindMask);
}

/// `named` is the class through which the method was found.
void setMethod(Object* member, Method& method, const Class& named, bool isDispatched) {
  const Class* holder = method.holder;
  ReferenceKind kind = method.isStatic() ? ReferenceKind::InvokeStatic : ReferenceKind::InvokeSpecial;
  if (isDispatched && method.tableIndex >= 0 && !method.flags.isFinal() && !holder->flags.isFinal()) {
    // To the library, a method that a class inherits from an interface is a virtual method of that class.
    if (holder->isInterface() && !named.isInterface()) holder = &named;
    kind = holder->isInterface() ? ReferenceKind::InvokeInterface : ReferenceKind::InvokeVirtual;
  }
  known::memberFlags.set(member, method.flags.bits | flagsOf(kind) |
                                     (method.isConstructor() ? kIsConstructor : kIsMethod) |
                                     (method.isCallerSensitive ? kIsCallerSensitive : 0));
  known::memberHolder.set(member, holder->mirror());
  known::memberMethod.set(member, &method);
}

void setField(Object* member, Field& field, bool isSetter) {
  using enum ReferenceKind;
  const ReferenceKind getter = field.isStatic() ? GetStatic : GetField;
  const ReferenceKind setter = field.isStatic() ? PutStatic : PutField;
  known::memberFlags.set(member, field.info->flags.bits | kIsField | flagsOf(isSetter ? setter : getter) |
                                     (isTrustedFinal(field) ? kIsTrustedFinal : 0));
  known::memberHolder.set(member, field.holder->mirror());
  known::memberField.set(member, &field);
}

void initializeFromReflection(Thread&, Object& member, Object& reflected) {
  if (classOf(&reflected).name == "java/lang/reflect/Field") return setField(&member, fieldOf(&reflected), false);
  // A signature-polymorphic method stays unresolved, and the library makes an invoker for it.
  Method& method = methodOf(&reflected);
  if (runtime::findSignaturePolymorphic(*method.holder, method.name) != &method) initializeMemberName(&member, method);
}

/// `type` is a MethodType, a Class, or already a descriptor.
std::string descriptorOfType(const Object* type) {
  if (&classOf(type) == jvm().stringClass) return textOf(type);
  if (&classOf(type) == jvm().classClass) return descriptorOf(classOfMirror(type));
  std::string descriptor = "(";
  for (const Object* parameter : known::typeParameters.array(type)->references())
    descriptor += descriptorOfType(parameter);
  return descriptor + ")" + descriptorOfType(known::typeResult.get(type));
}

bool resolveMethod(Thread& thread, const Handle& member, Class* caller, const runtime::MemberName& wanted) {
  const Opcode opcode = opcodeOf(kindOf(member));
  if (!runtime::ensureMetadataRoom(thread)) return false;
  runtime::ResolvedCall call{.method = jvm().forwarders.find(wanted.type, wanted.name, wanted.descriptor)};
  if (!call.method && !runtime::linkMethod(thread, caller, wanted, opcode, call)) return false;
  watchHandle(thread, *call.method);
  setMethod(member, *call.method, wanted.type, opcode == Opcode::Invokevirtual || opcode == Opcode::Invokeinterface);
  return true;
}

bool resolveField(Thread& thread, const Handle& member, const runtime::MemberName& wanted) {
  Field* field = runtime::lookupField(wanted.type, wanted.name, wanted.descriptor);
  if (!field || !field->info) {
    throwNew(thread, "java/lang/NoSuchFieldError", wanted.name);
    return false;
  }
  setField(member, *field, kindOf(member) >= ReferenceKind::PutField);
  return true;
}

/// A speculative resolution answers a failure with null.
Object* resolve(Thread& thread, const Handle& member, Class* caller, int32_t, bool isSpeculative) {
  if (known::memberMethod.get(member) || known::memberField.get(member)) return member;
  const Object* holder = known::memberHolder.get(member);
  if (!holder || !known::memberName.get(member) || !known::memberType.get(member)) {
    throwNew(thread, kIllegalArgument, "nothing to resolve");
    return nullptr;
  }
  const std::string name = textOf(known::memberName.get(member));
  const std::string descriptor = descriptorOfType(known::memberType.get(member));
  const runtime::MemberName wanted{classOfMirror(holder), name, descriptor};
  const bool isField = (known::memberFlags.get(member) & kIsField) != 0;
  // The library guesses at many pregenerated forms, and a miss should not cost an exception.
  if (isSpeculative && !isField && !runtime::findSignaturePolymorphic(wanted.type, name) &&
      !runtime::lookupMethod(wanted.type, name, descriptor))
    return nullptr;
  if (runtime::linkClass(thread, wanted.type) &&
      (isField ? resolveField(thread, member, wanted) : resolveMethod(thread, member, caller, wanted)))
    return member;
  if (isSpeculative) thread.takeException();
  return nullptr;
}

/// Fills in the name and the type, which resolution leaves until they are wanted.
void expand(Thread& thread, const Handle& member) {
  const Method* method = known::memberMethod.get(member);
  const Field* field = known::memberField.get(member);
  if (!method && !field) return throwNew(thread, kInternalError, "nothing to expand");
  const auto fill = [&](const ReferenceField& part, std::string_view text) {
    if (part.get(member)) return;
    Object* string = newInternedString(thread, text);
    part.set(member, string);
  };
  fill(known::memberName, method ? method->name : field->name);
  fill(known::memberType, method ? method->descriptor : field->descriptor);
}

int64_t fieldOffset(Thread& thread, Object& member) {
  if (Field* field = known::memberField.get(&member)) return runtime::exposeOffset(thread, *field);
  throwNew(thread, kInternalError, "mname not resolved");
  return 0;
}

Object* staticFieldBase(Thread& thread, Object& member) {
  if (const Field* field = known::memberField.get(&member)) return field->holder->mirror();
  throwNew(thread, kInternalError, "mname not resolved");
  return nullptr;
}

/// For the library's own assertions: a dispatch index or an offset, and the member or the field's class.
Array* describeForAssertions(Thread& thread, const Handle& member) {
  const Field* field = known::memberField.get(member);
  const bool isDispatched =
      kindOf(member) == ReferenceKind::InvokeVirtual || kindOf(member) == ReferenceKind::InvokeInterface;
  const int64_t index = field ? field->offset : isDispatched ? known::memberMethod.get(member)->tableIndex : -1;
  const Handle boxed(thread, construct(thread, "java/lang/Long", "(J)V", {index}));
  Array* info = newObjectArray(thread, "java/lang/Object", 2);
  if (!info) return nullptr;
  storeElement(info, 0, boxed);
  storeElement(info, 1, field ? field->holder->mirror() : member.get());
  return info;
}

Value refuseReflectiveCall(Thread& thread, Method& method, runtime::Arguments) {
  throwNew(thread, kUnsupportedOperation,
           "MethodHandle." + std::string(method.name) + " cannot be invoked reflectively");
  return nullptr;
}

} // namespace

Opcode opcodeOf(ReferenceKind kind) {
  switch (kind) {
  case ReferenceKind::InvokeVirtual: return Opcode::Invokevirtual;
  case ReferenceKind::InvokeStatic: return Opcode::Invokestatic;
  case ReferenceKind::InvokeInterface: return Opcode::Invokeinterface;
  default: return Opcode::Invokespecial;
  }
}

void initializeMemberName(Object* member, Method& method) { setMethod(member, method, *method.holder, true); }

void addMemberNameNatives(Natives& natives) {
  natives.of(kHandleNatives)
      .ignore("registerNatives")
      .add<initializeFromReflection>("init")
      .add<resolve>("resolve")
      .add<expand>("expand")
      .add<fieldOffset>("objectFieldOffset")
      .add<fieldOffset>("staticFieldOffset")
      .add<staticFieldBase>("staticFieldBase")
      .add<describeForAssertions>("getMemberVMInfo")
      .add<setCallSiteTarget>("setCallSiteTargetNormal")
      .add<setCallSiteTarget>("setCallSiteTargetVolatile")
      .ignore("clearCallSiteContext")
      .ignore("getNamedCon")
      .refuse("getMembers")
      .refuse("copyOutBootstrapArguments");
  natives.of("java/lang/invoke/MethodHandle")
      .add("invoke", refuseReflectiveCall, 0)
      .add("invokeExact", refuseReflectiveCall, 0);
}

} // namespace hunch::jdk
