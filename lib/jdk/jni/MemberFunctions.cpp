// The JNI functions for fields and methods.

#include "jdk/Upcalls.h"
#include "jdk/boot/Lifecycle.h"
#include "jdk/classes/RawWrites.h"
#include "jdk/classes/Reflection.h"
#include "jdk/jni/Entry.h"
#include "jdk/jni/Functions.h"
#include "runtime/Executor.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"
#include "runtime/linking/Members.h"

#include <cstring>

namespace hunch::jdk::jni {
namespace {

Method& methodNamedBy(jmethodID id) { return *reinterpret_cast<Method*>(id); }
Field& fieldNamedBy(jfieldID id) { return *reinterpret_cast<Field*>(id); }

template <class T>
jvalue wrap(T value) {
  jvalue wrapped{.j = 0};
  std::memcpy(&wrapped, static_cast<const void*>(&value), sizeof(T));
  return wrapped;
}

template <class T>
T unwrap(jvalue value) {
  if constexpr (!std::is_void_v<T>) return *reinterpret_cast<const T*>(&value);
}

Value toGuest(jvalue value, BasicType type) {
  if (type == BasicType::Reference) return objectOf(value.l);
  return type == BasicType::Boolean ? value.z != 0 : runtime::loadValue(&value, type);
}

jvalue toNative(const Entry& vm, Value value, BasicType type) {
  return type == BasicType::Reference ? wrap(vm.local(value.asObject())) : wrap(value.bits());
}

template <bool isStatic>
jmethodID findMethod(JNIEnv* env, jclass holder, const char* name, const char* descriptor) {
  const Entry vm(env);
  Class& type = classNamedBy(holder);
  const std::string_view wanted = name ? name : "<init>";
  // This is the launcher's last step before the program's own code, which starts with the initializer.
  if (isStatic && wanted == "main") startProgram();
  if (!runtime::ensureInitialized(vm.thread, type)) return nullptr;
  Method* method =
      wanted == "<init>" ? type.findMethod(wanted, descriptor) : runtime::lookupMethod(type, wanted, descriptor);
  if (method && method->isStatic() == isStatic) {
    watchLookup(vm.thread, {&method, 1});
    return reinterpret_cast<jmethodID>(method);
  }
  throwNew(vm.thread, "java/lang/NoSuchMethodError", wanted);
  return nullptr;
}

template <bool isStatic>
jfieldID findField(JNIEnv* env, jclass holder, const char* name, const char* descriptor) {
  const Entry vm(env);
  Class& type = classNamedBy(holder);
  if (!runtime::ensureInitialized(vm.thread, type)) return nullptr;
  Field* field = runtime::lookupField(type, name, descriptor);
  if (field && field->isStatic() == isStatic) return reinterpret_cast<jfieldID>(field);
  throwNew(vm.thread, "java/lang/NoSuchFieldError", name);
  return nullptr;
}

jvalue readField(JNIEnv* env, jobject holder, jfieldID id) {
  const Entry vm(env);
  const Field& field = fieldNamedBy(id);
  return toNative(vm, field.load(field.isStatic() ? nullptr : objectOf(holder)), field.type);
}

void writeField(JNIEnv* env, jobject holder, jfieldID id, jvalue value) {
  const Entry vm(env);
  Field& field = fieldNamedBy(id);
  runtime::breakAssumption(vm.thread, field.isUnchanged);
  field.store(field.isStatic() ? nullptr : objectOf(holder), toGuest(value, field.type));
}

template <class T, class Holder>
T getField(JNIEnv* env, Holder holder, jfieldID id) {
  return unwrap<T>(readField(env, holder, id));
}

template <class T, class Holder>
void setField(JNIEnv* env, Holder holder, jfieldID id, T value) {
  writeField(env, holder, id, wrap(value));
}

Object* allocateObject(Thread& thread, Class& type) {
  if (type.file && !type.flags.isAbstract()) return runtime::newInstance(thread, type);
  throwNew(thread, "java/lang/InstantiationException", type.externalName());
  return nullptr;
}

enum class CallKind : uint8_t { Virtual, Nonvirtual, Static, Construct };

/// `target` is the receiver or the class.
jvalue invoke(JNIEnv* env, CallKind kind, jobject target, jmethodID id, const jvalue* given) {
  const Entry vm(env);
  Method* method = &methodNamedBy(id);
  const Handle receiver(vm.thread, kind == CallKind::Construct
                                       ? allocateObject(vm.thread, classOfMirror(objectOf(target)))
                                       : vm.require(target));
  if (!receiver) return wrap(0);
  if (kind != CallKind::Construct && method->name.starts_with('<'))
    runtime::announceRepeatedInitializer(vm.thread, *method);
  if (kind == CallKind::Virtual) {
    method = classOf(receiver).select(*method);
    if (!method) {
      runtime::throwMissingInterface(vm.thread, classOf(receiver), *methodNamedBy(id).holder);
      return wrap(0);
    }
  }
  Value arguments[Thread::kMaxArguments];
  size_t count = 0;
  if (!method->isStatic()) arguments[count++] = receiver.get();
  for (; count < method->argumentCount; ++count) arguments[count] = toGuest(*given++, method->argumentTypes[count]);
  const Value result = runtime::call(vm.thread, *method, std::span<const Value>(arguments, count));
  if (vm.thread.hasException()) return wrap(0);
  return kind == CallKind::Construct ? wrap(vm.local(receiver.get())) : toNative(vm, result, method->resultType);
}

jvalue invoke(JNIEnv* env, CallKind kind, jobject target, jmethodID id, va_list list) {
  const Method& method = methodNamedBy(id);
  jvalue arguments[Thread::kMaxArguments];
  jvalue* next = arguments;
  for (const BasicType type : method.arguments().subspan(method.isStatic() ? 0 : 1)) {
    switch (type) {
    case BasicType::Reference: next->l = va_arg(list, jobject); break;
    case BasicType::Long: next->j = va_arg(list, jlong); break;
    case BasicType::Float: next->f = static_cast<float>(va_arg(list, double)); break;
    case BasicType::Double: next->d = va_arg(list, double); break;
    default: next->i = va_arg(list, jint);
    }
    ++next;
  }
  return invoke(env, kind, target, id, arguments);
}

/// The three spellings of one call. `Ignored` is the class that a nonvirtual call names.
template <class T, CallKind kind, class Target, class... Ignored>
struct Call {
  static T withArray(JNIEnv* env, Target target, Ignored..., jmethodID id, const jvalue* arguments) {
    return unwrap<T>(invoke(env, kind, target, id, arguments));
  }
  static T withList(JNIEnv* env, Target target, Ignored..., jmethodID id, va_list arguments) {
    return unwrap<T>(invoke(env, kind, target, id, arguments));
  }
  static T variadic(JNIEnv* env, Target target, Ignored..., jmethodID id, ...) {
    va_list arguments;
    va_start(arguments, id);
    const jvalue result = invoke(env, kind, target, id, arguments);
    va_end(arguments);
    return unwrap<T>(result);
  }
};

} // namespace

void addMemberFunctions(JNINativeInterface_& table) {
#define HUNCH_SPELLINGS(function, ...)                                                                                 \
  table.function = Call<__VA_ARGS__>::variadic;                                                                        \
  table.function##V = Call<__VA_ARGS__>::withList;                                                                     \
  table.function##A = Call<__VA_ARGS__>::withArray;
#define HUNCH_CALLS(Name, T)                                                                                           \
  HUNCH_SPELLINGS(Call##Name##Method, T, CallKind::Virtual, jobject)                                                   \
  HUNCH_SPELLINGS(CallNonvirtual##Name##Method, T, CallKind::Nonvirtual, jobject, jclass)                              \
  HUNCH_SPELLINGS(CallStatic##Name##Method, T, CallKind::Static, jclass)
#define HUNCH_MEMBERS(Name, T)                                                                                         \
  HUNCH_CALLS(Name, T)                                                                                                 \
  table.Get##Name##Field = getField<T, jobject>;                                                                       \
  table.Set##Name##Field = setField<T, jobject>;                                                                       \
  table.GetStatic##Name##Field = getField<T, jclass>;                                                                  \
  table.SetStatic##Name##Field = setField<T, jclass>;
  HUNCH_JNI_PRIMITIVES(HUNCH_MEMBERS)
  HUNCH_MEMBERS(Object, jobject)
  HUNCH_CALLS(Void, void)
  HUNCH_SPELLINGS(NewObject, jobject, CallKind::Construct, jclass)
#undef HUNCH_MEMBERS
#undef HUNCH_CALLS
#undef HUNCH_SPELLINGS

  table.GetMethodID = findMethod<false>;
  table.GetStaticMethodID = findMethod<true>;
  table.GetFieldID = findField<false>;
  table.GetStaticFieldID = findField<true>;
  table.AllocObject = [](JNIEnv* env, jclass type) {
    const Entry vm(env);
    return vm.local(allocateObject(vm.thread, classNamedBy(type)));
  };
  table.FromReflectedMethod = [](JNIEnv* env, jobject reflected) {
    const Entry vm(env);
    Method& method = methodOf(objectOf(reflected));
    return runtime::ensureInitialized(vm.thread, *method.holder) ? reinterpret_cast<jmethodID>(&method) : nullptr;
  };
  table.FromReflectedField = [](JNIEnv* env, jobject reflected) {
    const Entry vm(env);
    Field& field = fieldOf(objectOf(reflected));
    return runtime::ensureInitialized(vm.thread, *field.holder) ? reinterpret_cast<jfieldID>(&field) : nullptr;
  };
  table.ToReflectedMethod = [](JNIEnv* env, jclass, jmethodID id, jboolean) {
    const Entry vm(env);
    return vm.local(reflectMethod(vm.thread, methodNamedBy(id)));
  };
  table.ToReflectedField = [](JNIEnv* env, jclass, jfieldID id, jboolean) {
    const Entry vm(env);
    return vm.local(reflectField(vm.thread, fieldNamedBy(id)));
  };
}

} // namespace hunch::jdk::jni
