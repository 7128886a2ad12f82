#include "jdk/classes/Reflection.h"

#include "bytecode/ClassFile.h"
#include "jdk/KnownFields.h"
#include "jdk/Strings.h"
#include "jdk/Upcalls.h"
#include "jdk/classes/Annotations.h"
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

static Array* resolveExceptions(Thread& thread, const Method& method) {
  return mapToArray(thread, "java/lang/Class", method.info->exceptions, [&](uint16_t index) {
    const Class* type = runtime::loadClassFor(thread, *method.holder, method.revision->file->pool.className(index));
    return type ? type->mirror() : nullptr;
  });
}

const bytecode::InnerClass* findInnerClass(const bytecode::ClassFile& file, std::string_view name) {
  for (const bytecode::InnerClass& entry : file.innerClasses)
    if (file.pool.className(entry.innerClass) == name) return &entry;
  return nullptr;
}

const bytecode::InnerClass* ownInnerClassEntry(const Class& type) {
  return type.file ? findInnerClass(*type.file, type.file->name) : nullptr;
}

int32_t modifiersOf(const Class& type) {
  using namespace bytecode;
  if (type.isArray())
    return (modifiersOf(*type.component) & (kAccPublic | kAccPrivate | kAccProtected)) | kAccAbstract | kAccFinal;
  const InnerClass* entry = ownInnerClassEntry(type);
  return (entry ? entry->flags : type.flags).bits & ~kAccSuper;
}

Object* reflectField(Thread& thread, const Field& field) {
  Class& holder = *field.holder;
  const Class* type = resolveType(thread, holder, field.descriptor);
  const Handle name(thread, newInternedString(thread, field.name));
  const Handle signature(thread, newStringOrNull(thread, field.info->signature));
  const Handle annotations(
      thread, newAnnotationBytes(thread, *holder.revision, field.info->annotations, AnnotationFormat::List));
  const auto slot = static_cast<int32_t>(&field - holder.fields.data());
  return construct(thread, "java/lang/reflect/Field",
                   "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/Class;IZILjava/lang/String;[B)V",
                   {&holder, name, type, field.info->flags.bits, isTrustedFinal(field), slot, signature, annotations});
}

Object* reflectMethod(Thread& thread, const Method& method) {
  Class& holder = *method.holder;
  const auto slot = static_cast<int32_t>(&method - method.revision->methods.data());
  const Method& latest = holder.revision->methods[slot];
  const bytecode::MethodInfo& info = *latest.info;
  const auto bytesOf = [&](bytecode::ByteSpan attribute, AnnotationFormat format) {
    return newAnnotationBytes(thread, *latest.revision, attribute, format);
  };
  const Handle parameters(thread, resolveParameterTypes(thread, holder, method.descriptor));
  const Class* result = resolveType(thread, holder, bytecode::resultDescriptorOf(method.descriptor));
  const Handle exceptions(thread, resolveExceptions(thread, latest));
  const Handle signature(thread, newStringOrNull(thread, info.signature));
  const Handle annotations(thread, bytesOf(info.annotations, AnnotationFormat::List));
  const Handle parameterAnnotations(thread, bytesOf(info.parameterAnnotations, AnnotationFormat::OnParameters));
  if (method.isConstructor())
    return construct(
        thread, "java/lang/reflect/Constructor",
        "(Ljava/lang/Class;[Ljava/lang/Class;[Ljava/lang/Class;IILjava/lang/String;[B[B)V",
        {&holder, parameters, exceptions, info.flags.bits, slot, signature, annotations, parameterAnnotations});

  const Handle name(thread, newInternedString(thread, method.name));
  const Handle annotationDefault(thread, bytesOf(info.annotationDefault, AnnotationFormat::Value));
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
