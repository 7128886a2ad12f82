#include "jdk/invoke/Linkage.h"

#include "bytecode/ClassFile.h"
#include "jdk/Boxes.h"
#include "jdk/Jvm.h"
#include "jdk/classes/Reflection.h"
#include "jdk/invoke/MemberNames.h"
#include "jdk/invoke/Targets.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/linking/Access.h"
#include "runtime/linking/Members.h"

namespace hunch::jdk {
namespace {

using bytecode::ConstantPool;
using bytecode::ConstantTag;
using bytecode::ReferenceKind;
using runtime::Revision;

Class* resolveAccessibleType(Thread& thread, Class& from, std::string_view descriptor) {
  Class* type = resolveType(thread, from, descriptor);
  return type && (type->isPrimitive() || runtime::checkClassAccess(thread, from, *type)) ? type : nullptr;
}

Object* newMethodType(Thread& thread, Class& from, std::string_view descriptor) {
  std::vector<Class*> types;
  const std::string_view resultDescriptor = bytecode::forEachParameter(
      descriptor, [&](std::string_view each) { types.push_back(resolveAccessibleType(thread, from, each)); });
  const Class* result = resolveAccessibleType(thread, from, resultDescriptor);
  const Handle parameters(thread, newMirrorArray(thread, types));
  return callStatic(thread, kHandleNatives, "findMethodHandleType",
                    "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;", {result, parameters})
      .asObject();
}

/// A MethodType or a Class, whichever the descriptor is for.
Object* newTypeObject(Thread& thread, Class& from, std::string_view descriptor) {
  if (descriptor.starts_with('(')) return newMethodType(thread, from, descriptor);
  const Class* type = resolveAccessibleType(thread, from, descriptor);
  return type ? type->mirror() : nullptr;
}

Object* newMethodHandle(Thread& thread, Revision& revision, uint32_t index) {
  Class& from = *revision.holder;
  const auto [kind, memberIndex] = revision.file->pool.methodHandle(index);
  const bytecode::MemberRef member = revision.file->pool.memberRef(memberIndex);
  Class* holder = runtime::resolveClass(thread, revision, member.classIndex);
  const Handle type(thread, newTypeObject(thread, from, member.descriptor));
  if (thread.hasException()) return nullptr;
  // The library links the method too, but reports nearly every failure as an IllegalAccessError.
  if (runtime::ResolvedCall unused;
      kind >= ReferenceKind::InvokeVirtual && !runtime::findSignaturePolymorphic(*holder, member.name) &&
      !runtime::linkMethod(thread, &from, {*holder, member.name, member.descriptor}, opcodeOf(kind), unused))
    return nullptr;
  const Handle name(thread, newInternedString(thread, member.name));
  return callStatic(
             thread, kHandleNatives, "linkMethodHandleConstant",
             "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/invoke/MethodHandle;",
             {&from, static_cast<int32_t>(kind), holder, name, type})
      .asObject();
}

Object* boxedConstant(Thread& thread, Revision& from, uint32_t index) {
  if (thread.hasException()) return nullptr;
  const ConstantPool& pool = from.file->pool;
  const BasicType type = bytecode::basicTypeOf(pool.loadableDescriptor(index));
  switch (pool.tag(index)) {
  case ConstantTag::Integer: return box(thread, pool.intValue(index), type);
  case ConstantTag::Long: return box(thread, pool.longValue(index), type);
  case ConstantTag::Float: return box(thread, pool.floatValue(index), type);
  case ConstantTag::Double: return box(thread, pool.doubleValue(index), type);
  default:
    const Value* value = runtime::resolveConstant(thread, from, index);
    return value ? box(thread, *value, type) : nullptr;
  }
}

/// The library wraps what a bootstrap method throws. This does the same for what its arguments have thrown.
void wrapBootstrapFailure(Thread& thread) {
  if (!thread.hasException() || runtime::hasExceptionOf(thread, "java/lang/Error")) return;
  const Handle cause(thread, thread.takeException());
  if (Object* error = construct(thread, "java/lang/BootstrapMethodError", "(Ljava/lang/Throwable;)V", {cause}))
    thread.pendingException = error;
}

/// Resolves what the library needs for a Dynamic or an InvokeDynamic constant, in the specified order, and calls
/// `link`.
Object* withBootstrap(Thread& thread, Revision& from, uint32_t index, auto link) {
  const bytecode::DynamicRef site = from.file->pool.dynamic(index);
  const bytecode::BootstrapMethod& entry = from.file->bootstrapMethods[site.bootstrapIndex];
  const Handle method(thread, boxedConstant(thread, from, entry.methodHandle));
  const Handle name(thread, newInternedString(thread, site.name));
  const Handle type(thread, newTypeObject(thread, *from.holder, site.descriptor));
  const Handle arguments(thread, mapToArray(thread, "java/lang/Object", entry.arguments,
                                            [&](uint16_t argument) { return boxedConstant(thread, from, argument); }));
  wrapBootstrapFailure(thread);
  return link(Bootstrap{*from.holder, static_cast<int32_t>(index), method, name, type, arguments});
}

Value computeDynamicConstant(Thread& thread, Revision& from, uint32_t index) {
  // Constants that need one another recurse with no guest frame in between to notice.
  if (!runtime::checkNativeStack(thread)) return nullptr;
  Object* result = withBootstrap(thread, from, index, [&](const Bootstrap& bootstrap) {
    return library().linkDynamicConstant(thread, bootstrap);
  });
  const BasicType type = bytecode::basicTypeOf(from.file->pool.descriptorOf(index));
  return type == BasicType::Reference ? result : unbox(result, type).value_or(nullptr);
}

/// As Library::linkCallSite, for a signature-polymorphic method.
Object* linkInvoker(Thread& thread, Class& from, const Class& holder, const bytecode::MemberRef& member,
                    const Handle& appendix) {
  const Handle type(thread, newMethodType(thread, from, member.descriptor));
  const Handle name(thread, newInternedString(thread, member.name));
  return callStatic(thread, kHandleNatives, "linkMethod",
                    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/"
                    "lang/invoke/MemberName;",
                    {&from, static_cast<int32_t>(ReferenceKind::InvokeVirtual), &holder, name, type, appendix})
      .asObject();
}

} // namespace

bool linkDynamicCall(Thread& thread, Method& caller, uint32_t bci, runtime::ResolvedCall& result) {
  Class& from = *caller.holder;
  const uint16_t index = bytecode::readU2(&caller.code()->bytes[bci + 1]);
  const Handle appendix(thread, newObjectArray(thread, "java/lang/Object", 1));
  if (!appendix) return false;

  const Object* adapter = nullptr;
  if (const ConstantPool& pool = caller.revision->file->pool; pool.tag(index) == ConstantTag::InvokeDynamic) {
    adapter = withBootstrap(thread, *caller.revision, index, [&](const Bootstrap& bootstrap) {
      return library().linkCallSite(thread, bootstrap, appendix);
    });
  } else {
    const bytecode::MemberRef member = pool.memberRef(index);
    Class* holder = runtime::resolveClass(thread, *caller.revision, member.classIndex);
    if (!holder) return false;
    while (holder->super->super) holder = holder->super; // Up to MethodHandle or VarHandle.
    if (Method* forwarder = jvm().forwarders.find(*holder, member.name, member.descriptor)) {
      // Forwarders check no types, so only their own package may name them.
      if (!runtime::isSameRuntimePackage(from, *holder)) {
        throwNew(thread, "java/lang/IllegalAccessError",
                 "class " + from.externalName() + " tried to access method " + forwarder->qualifiedName());
        return false;
      }
      result = {.method = forwarder,
                .dispatch = forwarder->isStatic() ? runtime::Dispatch::Static : runtime::Dispatch::Direct};
      return true;
    }
    adapter = linkInvoker(thread, from, *holder, member, appendix);
  }
  if (!adapter) return false;
  from.owner->require(*targetOfMemberName(adapter)->holder->owner);
  result = {.method = targetOfMemberName(adapter), .appendix = from.owner->addRoot(appendix.array()->referenceAt(0))};
  return true;
}

Value computeConstant(Thread& thread, Revision& from, uint32_t index) {
  const ConstantPool& pool = from.file->pool;
  switch (pool.tag(index)) {
  case ConstantTag::MethodType: return newMethodType(thread, *from.holder, pool.methodType(index));
  case ConstantTag::MethodHandle: return newMethodHandle(thread, from, index);
  default: return computeDynamicConstant(thread, from, index);
  }
}

} // namespace hunch::jdk
