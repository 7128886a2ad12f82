// The JNI functions for classes, exceptions, references, monitors and buffers.

#include "jdk/jni/Functions.h"

#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/classes/Loading.h"
#include "jdk/jni/Binding.h"
#include "jdk/jni/Entry.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Access.h"
#include "runtime/linking/Members.h"
#include "runtime/threads/Monitors.h"
#include "support/HostHooks.h"

#include <cstdio>
#include <fmt/core.h>

namespace hunch::jdk::jni {
namespace {

/// Loads on behalf of the native method that is running, or of the class that is loading a library, or else through the
/// system's loader.
Class* loadInContext(Thread& thread, std::string_view name) {
  const Class* context = nullptr;
  runtime::walkActivations(thread, [&](const StackTraceEntry& entry) {
    context = entry.method->holder;
    return false;
  });
  if (!context) {
    const Value loader =
        callStatic(thread, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
    if (thread.hasException()) return nullptr;
    return runtime::loadClass(thread, jvm().modules.loaderOf(loader.asObject()), name);
  }
  if (context->name == "jdk/internal/loader/NativeLibraries" && context->loader->isBoot())
    if (const Object* mirror = callStatic(thread, context->name, "getFromClass", "()Ljava/lang/Class;").asObject())
      context = &classOfMirror(mirror);
  return thread.hasException() ? nullptr : runtime::loadClassFor(thread, *context, name);
}

jclass findClass(JNIEnv* env, const char* text) {
  const Entry vm(env);
  std::string_view name = text ? text : "";
  if (name.starts_with('L') && name.ends_with(';')) name = bytecode::classNameOfDescriptor(name);
  if (!isLoadableName(name)) throwNew(vm.thread, "java/lang/NoClassDefFoundError", name);
  if (vm.thread.hasException()) return nullptr;
  Class* type = loadInContext(vm.thread, name);
  return type && runtime::ensureInitialized(vm.thread, *type) ? vm.local(type) : nullptr;
}

jclass defineFromBytes(JNIEnv* env, const char* name, jobject loader, const jbyte* bytes, jsize length) {
  const Entry vm(env);
  return vm.local(defineClass(vm.thread, jvm().modules.loaderOf(objectOf(loader)), {bytes, bytes + std::max(length, 0)},
                              {.name = name ? name : "", .isFromUser = true}));
}

jint throwNewOf(JNIEnv* env, jclass type, const char* message) {
  env->ExceptionClear();
  jmethodID constructor = env->GetMethodID(type, "<init>", message ? "(Ljava/lang/String;)V" : "()V");
  jstring text = constructor && message ? env->NewStringUTF(message) : nullptr;
  jobject exception = env->ExceptionCheck() ? nullptr : env->NewObject(type, constructor, text);
  env->DeleteLocalRef(text);
  if (!exception) return JNI_ERR;
  env->Throw(static_cast<jthrowable>(exception));
  env->DeleteLocalRef(exception);
  return JNI_OK;
}

void describeException(JNIEnv* env) {
  const Entry vm(env);
  const Handle exception(vm.thread, std::exchange(vm.self.nativeException, nullptr));
  if (!exception) return;
  const std::string name = bytecode::toStandardUtf8(textOf(known::threadName.get(vm.thread.guest->object)));
  printMessage(stderr, fmt::format("Exception in thread \"{}\" ", name));
  callVirtual(vm.thread, "printStackTrace", "()V", {exception});
  vm.thread.takeException();
}

template <jobjectRefType type>
heap::RootTable& rootsOf() {
  return type == JNIGlobalRefType ? jvm().engine->strongRoots() : jvm().engine->weakRoots();
}

template <jobjectRefType type>
jobject newReference(JNIEnv* env, jobject reference) {
  const Entry vm(env);
  Object* object = objectOf(reference);
  return object ? referenceTo(rootsOf<type>().add(object), type) : nullptr;
}

template <jobjectRefType type>
void deleteReference(JNIEnv* env, jobject reference) {
  const Entry vm(env);
  if (reference) rootsOf<type>().remove(slotOf(reference));
}

jint registerNatives(JNIEnv* env, jclass holder, const JNINativeMethod* natives, jint count) {
  const Entry vm(env);
  const Class& type = classNamedBy(holder);
  for (const JNINativeMethod& native : std::span(natives, std::max(count, 0))) {
    Method* method = runtime::lookupMethod(type, native.name, native.signature);
    if (!method || !method->flags.isNative()) {
      const std::string name = bytecode::isValidMethodDescriptor(native.signature)
                                   ? bytecode::sourceMethodName(type.name, native.name, native.signature)
                                   : native.name;
      throwNew(vm.thread, "java/lang/NoSuchMethodError",
               fmt::format("Method '{}' {}", name,
                           method ? "is not declared as native" : "name or signature does not match"));
      return JNI_ERR;
    }
    if (!runtime::ensureMetadataRoom(vm.thread)) return JNI_ERR;
    method->native = native.fnPtr ? bind(*method, native.fnPtr) : nullptr;
  }
  return JNI_OK;
}

const Object* directBuffer(jobject reference) {
  const Object* buffer = objectOf(reference);
  if (!buffer || !extendsBootClass(classOf(buffer), "java/nio/Buffer")) return nullptr;
  const Class* direct = runtime::findLoadedClass(jvm().engine->bootLoader(), "sun/nio/ch/DirectBuffer");
  return direct && classOf(buffer).isSubtypeOf(*direct) ? buffer : nullptr;
}

void addClassFunctions(JNINativeInterface_& table) {
  table.DefineClass = defineFromBytes;
  table.FindClass = findClass;
  table.GetSuperclass = [](JNIEnv* env, jclass type) {
    const Entry vm(env);
    return classNamedBy(type).isInterface() ? nullptr : vm.local(classNamedBy(type).super);
  };
  table.IsAssignableFrom = [](JNIEnv* env, jclass from, jclass to) -> jboolean {
    const Entry vm(env);
    const Class& source = classNamedBy(from);
    return source.isPrimitive() ? &source == &classNamedBy(to) : source.isSubtypeOf(classNamedBy(to));
  };
  table.GetObjectClass = [](JNIEnv* env, jobject reference) {
    const Entry vm(env);
    const Object* object = vm.require(reference);
    return object ? vm.local(&classOf(object)) : nullptr;
  };
  table.IsInstanceOf = [](JNIEnv* env, jobject reference, jclass type) -> jboolean {
    const Entry vm(env);
    const Object* object = objectOf(reference);
    return !object || classOf(object).isSubtypeOf(classNamedBy(type));
  };
  table.GetModule = [](JNIEnv* env, jclass type) {
    const Entry vm(env);
    const Object* mirror = vm.require(type);
    return mirror ? vm.local(known::mirrorModule.get(mirror)) : nullptr;
  };
  table.RegisterNatives = registerNatives;
  table.UnregisterNatives = [](JNIEnv* env, jclass type) -> jint {
    const Entry vm(env);
    for (Method& method : classNamedBy(type).methods)
      if (method.flags.isNative()) method.native = nullptr;
    return JNI_OK;
  };
}

void addExceptionFunctions(JNINativeInterface_& table) {
  table.Throw = [](JNIEnv* env, jthrowable exception) -> jint {
    const Entry vm(env);
    vm.self.nativeException = objectOf(exception);
    return JNI_OK;
  };
  table.ThrowNew = throwNewOf;
  table.ExceptionOccurred = [](JNIEnv* env) {
    const Entry vm(env);
    return vm.local<jthrowable>(vm.self.nativeException);
  };
  // A collection may move the exception meanwhile, but cannot change whether there is one.
  table.ExceptionCheck = [](JNIEnv* env) -> jboolean {
    return static_cast<JavaThread*>(env)->nativeException != nullptr;
  };
  table.ExceptionDescribe = describeException;
  table.ExceptionClear = [](JNIEnv* env) { Entry(env).self.nativeException = nullptr; };
  table.FatalError = [](JNIEnv*, const char* message) {
    fatal(fmt::format("FATAL ERROR in native method: {}", message));
  };
}

void addReferenceFunctions(JNINativeInterface_& table) {
  table.NewGlobalRef = newReference<JNIGlobalRefType>;
  table.DeleteGlobalRef = deleteReference<JNIGlobalRefType>;
  table.NewWeakGlobalRef = newReference<JNIWeakGlobalRefType>;
  table.DeleteWeakGlobalRef = deleteReference<JNIWeakGlobalRefType>;
  table.NewLocalRef = [](JNIEnv* env, jobject reference) { return Entry(env).local(objectOf(reference)); };
  table.DeleteLocalRef = [](JNIEnv* env, jobject reference) {
    if (env->GetObjectRefType(reference) == JNILocalRefType) Entry(env).self.locals.remove(slotOf(reference));
  };
  table.GetObjectRefType = [](JNIEnv*, jobject reference) {
    return reference ? static_cast<jobjectRefType>((reinterpret_cast<uintptr_t>(reference) & kTagMask) + 1)
                     : JNIInvalidRefType;
  };
  table.IsSameObject = [](JNIEnv* env, jobject first, jobject second) -> jboolean {
    const Entry vm(env);
    return objectOf(first) == objectOf(second);
  };
  table.EnsureLocalCapacity = [](JNIEnv*, jint capacity) -> jint { return capacity < 0 ? JNI_ERR : JNI_OK; };
  table.PushLocalFrame = [](JNIEnv* env, jint capacity) -> jint {
    if (capacity < 0) return JNI_ERR;
    Entry(env).self.locals.pushFrame();
    return JNI_OK;
  };
  table.PopLocalFrame = [](JNIEnv* env, jobject result) {
    const Entry vm(env);
    Object* survivor = objectOf(result);
    vm.self.locals.popFrame();
    return vm.local(survivor);
  };
}

void addOtherFunctions(JNINativeInterface_& table) {
  table.GetVersion = [](JNIEnv*) -> jint { return library().release.jniVersion; };
  table.GetJavaVM = [](JNIEnv*, JavaVM** result) -> jint {
    *result = &invocationInterface();
    return JNI_OK;
  };
  table.MonitorEnter = [](JNIEnv* env, jobject reference) -> jint {
    const Entry vm(env);
    Object* object = vm.require(reference);
    if (object) runtime::enterMonitor(vm.thread, object);
    return object ? JNI_OK : JNI_ERR;
  };
  table.MonitorExit = [](JNIEnv* env, jobject reference) -> jint {
    const Entry vm(env);
    Object* object = vm.require(reference);
    return object && runtime::exitMonitor(vm.thread, object) ? JNI_OK : JNI_ERR;
  };
  table.NewDirectByteBuffer = [](JNIEnv* env, void* address, jlong capacity) {
    const Entry vm(env);
    return vm.local(library().newDirectBuffer(vm.thread, address, capacity));
  };
  table.GetDirectBufferAddress = [](JNIEnv* env, jobject reference) {
    const Entry vm(env);
    const Object* buffer = directBuffer(reference);
    return buffer ? known::bufferAddress.get(buffer) : nullptr;
  };
  table.GetDirectBufferCapacity = [](JNIEnv* env, jobject reference) -> jlong {
    const Entry vm(env);
    const Object* buffer = directBuffer(reference);
    return buffer ? known::bufferCapacity.get(buffer) : -1;
  };
}

} // namespace

const JNINativeInterface_& functionTable() {
  /// With the functions that later releases have added at the end, which the header of the oldest lacks.
  struct Table : JNINativeInterface_ {
    jboolean (*isVirtualThread)(JNIEnv*, jobject) = [](JNIEnv* env, jobject reference) -> jboolean {
      const Entry vm(env);
      return objectOf(reference) && extendsBootClass(classOf(objectOf(reference)), "java/lang/BaseVirtualThread");
    };
    jlong (*getStringUtfLengthAsLong)(JNIEnv*, jstring) = [](JNIEnv* env, jstring string) {
      const Entry vm(env);
      return static_cast<jlong>(textOf(objectOf(string)).size());
    };
  };
  static const Table kTable = [] {
    Table table = {};
    addClassFunctions(table);
    addExceptionFunctions(table);
    addReferenceFunctions(table);
    addMemberFunctions(table);
    addArrayFunctions(table);
    addOtherFunctions(table);
    return table;
  }();
  return kTable;
}

} // namespace hunch::jdk::jni
