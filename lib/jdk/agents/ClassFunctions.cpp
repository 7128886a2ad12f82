// The functions of JVMTI that list classes, and add to where they are looked for.
#include "jdk/agents/InVm.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Members.h"

namespace hunch::jdk {

namespace {

jvmtiError listClasses(const jni::Entry& vm, jint* count, jclass** result, auto isListed) {
  if (!count || !result) return JVMTI_ERROR_NULL_POINTER;
  std::vector<jclass> listed;
  for (const Class* type : runtime::LoadedClasses(vm.thread.engine()))
    if (!type->isPrimitive() && isListed(*type)) listed.push_back(vm.local(type));
  *count = static_cast<jint>(listed.size());
  *result = static_cast<jclass*>(std::malloc(listed.size() * sizeof(jclass)));
  if (!*result) return JVMTI_ERROR_OUT_OF_MEMORY;
  std::ranges::copy(listed, *result);
  return JVMTI_ERROR_NONE;
}

jvmtiError loadedClasses(jvmtiEnv*, jint* count, jclass** result) {
  return inVm([&](const jni::Entry& vm) { return listClasses(vm, count, result, [](const Class&) { return true; }); });
}

jvmtiError classesOfLoader(jvmtiEnv*, jobject guest, jint* count, jclass** result) {
  return inVm([&](const jni::Entry& vm) {
    ClassLoader& loader = jvm().modules.loaderOf(jni::objectOf(guest));
    return listClasses(vm, count, result,
                       [&](const Class& type) { return runtime::findLoadedClass(loader, type.name) == &type; });
  });
}

jvmtiError sizeOf(jvmtiEnv*, jobject object, jlong* result) {
  return inVm([&](const jni::Entry&) {
    return object ? give(result, static_cast<jlong>(jni::objectOf(object)->size())) : JVMTI_ERROR_INVALID_OBJECT;
  });
}

jvmtiError namedModule(jvmtiEnv*, jobject guest, const char* package, jobject* result) {
  if (!package) return JVMTI_ERROR_NULL_POINTER;
  return inVm([&](const jni::Entry& vm) {
    const Module& module = jvm().modules.moduleOfPackage(jvm().modules.loaderOf(jni::objectOf(guest)), package);
    return give(result, module.isNamed() ? vm.local(module.guest()) : nullptr);
  });
}

jvmtiError extendProperty(const std::string& name, const char* entry) {
  std::string& path = jvm().options.properties[name];
  path.append(path.empty() ? "" : ":").append(entry);
  return JVMTI_ERROR_NONE;
}

jvmtiError extendBootPath(jvmtiEnv*, const char* entry) {
  if (!entry) return JVMTI_ERROR_NULL_POINTER;
  const bool isJar = jvm().bootPath.append(entry, jvm().jdkHome);
  if (jvm().agents.phase() == Agents::Phase::OnLoad) return extendProperty("jdk.boot.class.path.append", entry);
  return isJar ? JVMTI_ERROR_NONE : JVMTI_ERROR_ILLEGAL_ARGUMENT;
}

jvmtiError extendClassPath(jvmtiEnv*, const char* entry) {
  if (!entry) return JVMTI_ERROR_NULL_POINTER;
  if (jvm().agents.phase() == Agents::Phase::OnLoad) return extendProperty("java.class.path", entry);
  return inVm([&](const jni::Entry& vm) {
    const Handle path(vm.thread, newPlatformString(vm.thread, entry));
    Object* loader =
        callStatic(vm.thread, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;").asObject();
    if (!loader) return JVMTI_ERROR_INTERNAL;
    Method* append =
        runtime::lookupMethod(classOf(loader), "appendToClassPathForInstrumentation", "(Ljava/lang/String;)V");
    if (!append) return JVMTI_ERROR_CLASS_LOADER_UNSUPPORTED;
    runtime::call(vm.thread, *append, {loader, path.get()});
    return JVMTI_ERROR_NONE;
  });
}

} // namespace

void addClassFunctions(jvmtiInterface_1_& table) {
  table.GetLoadedClasses = loadedClasses;
  table.GetClassLoaderClasses = classesOfLoader;
  table.GetObjectSize = sizeOf;
  table.GetNamedModule = namedModule;
  table.AddToBootstrapClassLoaderSearch = extendBootPath;
  table.AddToSystemClassLoaderSearch = extendClassPath;
}

} // namespace hunch::jdk
