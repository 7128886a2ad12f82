// Listing and calling a class's members, and reading the constants that their annotations refer to.

#include "bytecode/ClassFile.h"
#include "jdk/Boxes.h"
#include "jdk/Upcalls.h"
#include "jdk/classes/Annotations.h"
#include "jdk/classes/RawWrites.h"
#include "jdk/classes/Reflection.h"
#include "jdk/natives/Natives.h"
#include "runtime/Executor.h"
#include "runtime/classes/Classes.h"

namespace hunch::jdk {
namespace {

using bytecode::ConstantPool;
using bytecode::ConstantTag;

Array* declaredFields(Thread& thread, Class& type, bool publicOnly) {
  if (type.file && !runtime::linkClass(thread, type)) return nullptr;
  std::vector<const Field*> fields;
  for (const Field& field : type.fields)
    if (field.info && (field.flags.isPublic() || !publicOnly)) fields.push_back(&field);
  return mapToArray(thread, "java/lang/reflect/Field", fields,
                    [&](const Field* field) { return reflectField(thread, *field); });
}

template <bool wantsConstructors>
Array* declaredMethods(Thread& thread, Class& type, bool publicOnly) {
  if (type.file && !runtime::linkClass(thread, type)) return nullptr;
  std::vector<const Method*> methods;
  for (const Method& method : type.methods)
    if (method.isConstructor() == wantsConstructors && method.name != "<clinit>" &&
        (method.flags.isPublic() || !publicOnly))
      methods.push_back(&method);
  watchLookup(thread, methods);
  return mapToArray(thread, wantsConstructors ? "java/lang/reflect/Constructor" : "java/lang/reflect/Method", methods,
                    [&](const Method* method) { return reflectMethod(thread, *method); });
}

Object* reflectComponent(Thread& thread, const runtime::Revision& from, const bytecode::RecordComponent& component) {
  Class& record = *from.holder;
  const Class* type = resolveType(thread, record, component.descriptor);
  const Handle result(thread, allocate(thread, "java/lang/reflect/RecordComponent"));
  if (!result) return nullptr;
  const auto set = [&](std::string_view name, Object* value) { setField(result, name, value); };
  set("clazz", record.mirror());
  set("type", type->mirror());
  set("name", newInternedString(thread, component.name));
  set("signature", newStringOrNull(thread, component.signature));
  set("annotations", newAnnotationBytes(thread, from, component.annotations, AnnotationFormat::List));
  set("typeAnnotations", newAnnotationBytes(thread, from, component.typeAnnotations, AnnotationFormat::OnTypes));
  if (const Method* accessor = record.findMethod(component.name, "()" + std::string(component.descriptor)))
    set("accessor", reflectMethod(thread, *accessor));
  return result;
}

Array* recordComponents(Thread& thread, Class& type) {
  if (!type.file || !type.file->recordComponents) return nullptr;
  return mapToArray(
      thread, "java/lang/reflect/RecordComponent", *type.file->recordComponents,
      [&, from = type.revision](const auto& component) { return reflectComponent(thread, *from, component); });
}

bool checkConstant(Thread& thread, const ConstantPool& pool, int32_t index, ConstantTag tag) {
  if (pool.tag(index) == tag) return true;
  const bool isInRange = index > 0 && static_cast<uint32_t>(index) < pool.size();
  throwNew(thread, kIllegalArgument,
           isInRange ? "Wrong type at constant pool index" : "Constant pool index out of bounds");
  return false;
}

const Method& latestDeclarationOf(const Method& method) {
  return method.holder->revision->methods[&method - method.holder->methods.data()];
}

Array* typeAnnotationsOfMethod(Thread& thread, Object* executable) {
  const Method& method = latestDeclarationOf(methodOf(executable));
  return newAnnotationBytes(thread, *method.revision, method.info->typeAnnotations, AnnotationFormat::OnTypes);
}

Array* typeAnnotationsOfField(Thread& thread, Object* reflected) {
  const Field& field = fieldOf(reflected);
  return newAnnotationBytes(thread, *field.holder->revision, field.info->typeAnnotations, AnnotationFormat::OnTypes);
}

Array* parametersOf(Thread& thread, const Handle& executable) {
  const Method& method = latestDeclarationOf(methodOf(executable));
  if (!method.info->parameters) return nullptr;
  const ConstantPool& pool = method.revision->file->pool;
  constexpr std::string_view kParameter = "java/lang/reflect/Parameter";
  int32_t index = 0;
  return mapToArray(thread, kParameter, *method.info->parameters, [&](const bytecode::MethodParameter& parameter) {
    const bool isNamed = parameter.nameIndex && checkConstant(thread, pool, parameter.nameIndex, ConstantTag::Utf8);
    const Handle name(thread, isNamed ? newString(thread, pool.utf8(parameter.nameIndex)) : nullptr);
    return construct(thread, kParameter, "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V",
                     {name, parameter.flags.bits, executable, index++});
  });
}

/// Checks and unboxes the arguments, and wraps what the method throws.
Value invokeWithBoxes(Thread& thread, Method& method, Object* receiver, Array* types, Array* boxes) {
  if (types->length() != (boxes ? boxes->length() : 0)) {
    throwNew(thread, kIllegalArgument, "wrong number of arguments");
    return nullptr;
  }
  std::vector<Value> arguments;
  if (!method.isStatic()) arguments.emplace_back(receiver);
  for (int32_t i = 0; i < types->length(); ++i) {
    const Class& type = classOfMirror(types->referenceAt(i));
    Object* given = boxes->referenceAt(i);
    std::optional<Value> argument;
    if (type.isPrimitive())
      argument = unbox(given, type.basicType);
    else if (!given || classOf(given).isSubtypeOf(type))
      argument = given;
    if (!argument) {
      throwNew(thread, kIllegalArgument, given ? "argument type mismatch" : "");
      return nullptr;
    }
    arguments.push_back(*argument);
  }
  const Value result = runtime::call(thread, method, arguments);
  if (thread.hasException()) {
    const Handle thrown(thread, thread.takeException());
    if (Object* wrapper =
            construct(thread, "java/lang/reflect/InvocationTargetException", "(Ljava/lang/Throwable;)V", {thrown}))
      thread.pendingException = wrapper;
  }
  return result;
}

Object* invokeMethod(Thread& thread, const Handle& reflected, const Handle& receiver, const Handle& arguments) {
  Method* method = &methodOf(reflected);
  if (!runtime::ensureInitialized(thread, *method->holder)) return nullptr;
  if (!method->isStatic()) {
    if (!receiver)
      runtime::throwNullPointer(thread);
    else if (!classOf(receiver).isSubtypeOf(*method->holder))
      throwNew(thread, kIllegalArgument, "object is not an instance of declaring class");
    if (thread.hasException()) return nullptr;
    method = classOf(receiver).select(*method);
  }
  const Value result =
      invokeWithBoxes(thread, *method, receiver, known::methodParameters.array(reflected), arguments.array());
  return thread.hasException() ? nullptr : box(thread, result, method->resultType);
}

Object* invokeConstructor(Thread& thread, const Handle& reflected, const Handle& arguments) {
  Method& constructor = methodOf(reflected);
  const Handle object(thread, runtime::newInstance(thread, *constructor.holder));
  if (object)
    invokeWithBoxes(thread, constructor, object, known::constructorParameters.array(reflected), arguments.array());
  return object;
}

Object* constantPoolOf(Thread& thread, Class& type) {
  Object* pool = type.file ? allocate(thread, "jdk/internal/reflect/ConstantPool") : nullptr;
  if (pool) setField(pool, "constantPoolOop", type.mirror());
  return pool;
}

template <ConstantTag tag, auto read>
Value constantAt(Thread& thread, Object*, Class& type, int32_t wanted) {
  const auto [pool, index] = findAnnotationConstant(type, wanted);
  if (!checkConstant(thread, *pool, static_cast<int32_t>(index), tag)) return nullptr;
  if constexpr (tag == ConstantTag::Utf8 || tag == ConstantTag::String)
    return newInternedString(thread, (pool->*read)(index));
  else
    return (pool->*read)(index);
}

} // namespace

void addReflectionNatives(Natives& natives) {
  natives.of("java/lang/Class")
      .add<declaredFields>("getDeclaredFields0")
      .add<declaredMethods<false>>("getDeclaredMethods0")
      .add<declaredMethods<true>>("getDeclaredConstructors0")
      .add<recordComponents>("getRecordComponents0")
      .add<constantPoolOf>("getConstantPool");
  natives.of("java/lang/reflect/Executable")
      .add<parametersOf>("getParameters0")
      .add<typeAnnotationsOfMethod>("getTypeAnnotationBytes0");
  natives.of("java/lang/reflect/Field").add<typeAnnotationsOfField>("getTypeAnnotationBytes0");
  natives.of("jdk/internal/reflect/NativeMethodAccessorImpl").add<invokeMethod>("invoke0");
  natives.of("jdk/internal/reflect/NativeConstructorAccessorImpl").add<invokeConstructor>("newInstance0");
  natives.of("jdk/internal/reflect/ConstantPool")
      .add("getSize0", [](Thread&, Object*, Class& type) -> int32_t { return type.file->pool.size(); })
      .add<constantAt<ConstantTag::Integer, &ConstantPool::intValue>>("getIntAt0")
      .add<constantAt<ConstantTag::Long, &ConstantPool::longValue>>("getLongAt0")
      .add<constantAt<ConstantTag::Float, &ConstantPool::floatValue>>("getFloatAt0")
      .add<constantAt<ConstantTag::Double, &ConstantPool::doubleValue>>("getDoubleAt0")
      .add<constantAt<ConstantTag::String, &ConstantPool::string>>("getStringAt0")
      .add<constantAt<ConstantTag::Utf8, &ConstantPool::utf8>>("getUTF8At0");
}

} // namespace hunch::jdk
