#include "jdk/classes/Reflection.h"

#include "bytecode/ClassFile.h"
#include "jdk/KnownFields.h"
#include "jdk/Strings.h"
#include "jdk/Upcalls.h"
#include "jdk/classes/Hints.h"
#include "jdk/classes/Loading.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Access.h"

namespace hunch::jdk {

Class* resolveType(Thread& thread, Class& from, std::string_view descriptor) {
  Class* type = thread.hasException() ? nullptr : runtime::loadType(thread, *from.loader, descriptor);
  return type && checkPackageAccess(thread, from, *type) ? type : nullptr;
}

Array* resolveParameterTypes(Thread& thread, Class& from, std::string_view methodDescriptor) {
  std::vector<Class*> types;
  bytecode::forEachParameter(methodDescriptor,
                             [&](std::string_view each) { types.push_back(resolveType(thread, from, each)); });
  return newMirrorArray(thread, types);
}

Array* resolveClasses(Thread& thread, Class& from, std::span<const uint16_t> indices) {
  return mapToArray(thread, "java/lang/Class", indices, [&](uint16_t index) {
    const Class* type = runtime::loadClassFor(thread, from, from.file->pool.className(index));
    return type ? type->mirror() : nullptr;
  });
}

Object* reflectField(Thread& thread, const Field& field) {
  Class& holder = *field.holder;
  const Class* type = resolveType(thread, holder, field.descriptor);
  const Handle name(thread, newInternedString(thread, field.name));
  const Handle signature(thread, newStringOrNull(thread, field.info->signature));
  const Handle annotations(thread, newByteArrayOrNull(thread, field.info->annotations));
  const auto slot = static_cast<int32_t>(&field - holder.fields.data());
  return construct(thread, "java/lang/reflect/Field",
                   "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/Class;IZILjava/lang/String;[B)V",
                   {&holder, name, type, field.info->flags.bits, isTrustedFinal(field), slot, signature, annotations});
}

Object* reflectMethod(Thread& thread, const Method& method) {
  Class& holder = *method.holder;
  const bytecode::MethodInfo& info = *method.info;
  const Handle parameters(thread, resolveParameterTypes(thread, holder, method.descriptor));
  const Class* result = resolveType(thread, holder, bytecode::resultDescriptorOf(method.descriptor));
  const Handle exceptions(thread, resolveClasses(thread, holder, info.exceptions));
  const Handle signature(thread, newStringOrNull(thread, info.signature));
  const Handle annotations(thread, newByteArrayOrNull(thread, info.annotations));
  const Handle parameterAnnotations(thread, newByteArrayOrNull(thread, info.parameterAnnotations));
  const auto slot = static_cast<int32_t>(&method - holder.methods.data());
  if (method.isConstructor())
    return construct(
        thread, "java/lang/reflect/Constructor",
        "(Ljava/lang/Class;[Ljava/lang/Class;[Ljava/lang/Class;IILjava/lang/String;[B[B)V",
        {&holder, parameters, exceptions, info.flags.bits, slot, signature, annotations, parameterAnnotations});

  const Handle name(thread, newInternedString(thread, method.name));
  const Handle annotationDefault(thread, newByteArrayOrNull(thread, info.annotationDefault));
  return construct(thread, "java/lang/reflect/Method",
                   "(Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/Class;Ljava/lang/Class;[Ljava/lang/Class;IILjava/"
                   "lang/String;[B[B[B)V",
                   {&holder, name, parameters, result, exceptions, info.flags.bits, slot, signature, annotations,
                    parameterAnnotations, annotationDefault});
}

Field& fieldOf(const Object* reflected) {
  return classOfMirror(known::fieldHolder.get(reflected)).fields[known::fieldSlot.get(reflected)];
}

Method& methodOf(const Object* reflected) {
  if (classOf(reflected).name == "java/lang/reflect/Constructor")
    return classOfMirror(known::constructorHolder.get(reflected)).methods[known::constructorSlot.get(reflected)];
  return classOfMirror(known::methodHolder.get(reflected)).methods[known::methodSlot.get(reflected)];
}

bool isPlumbing(const Method& method) {
  const Class& holder = *method.holder;
  if (holder.loader->isBoot()) {
    if (method.isHidden && holder.name.starts_with("java/lang/invoke/")) return true;
    if (method.name == "invoke" && holder.name == "java/lang/reflect/Method") return true;
  }
  return holder.name.starts_with("jdk/internal/reflect/") &&
         extendsBootClass(holder, "jdk/internal/reflect/MethodAccessorImpl");
}

} // namespace hunch::jdk
