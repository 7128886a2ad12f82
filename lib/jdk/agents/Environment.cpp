// The table of JVMTI, and those of its functions that concern an environment itself.
#include "jdk/agents/InVm.h"

#include <cstring>

namespace hunch::jdk {

namespace {

using Settings = Environment::Settings;

jvmtiError allocateForAgent(jvmtiEnv*, jlong bytes, unsigned char** result) {
  if (bytes < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  if (!result) return JVMTI_ERROR_NULL_POINTER;
  *result = bytes == 0 ? nullptr : static_cast<unsigned char*>(std::malloc(bytes));
  return *result || bytes == 0 ? JVMTI_ERROR_NONE : JVMTI_ERROR_OUT_OF_MEMORY;
}

jvmtiError phaseOf(jvmtiEnv*, jvmtiPhase* result) {
  constexpr jvmtiPhase kPhases[] = {JVMTI_PHASE_ONLOAD, JVMTI_PHASE_LIVE, JVMTI_PHASE_DEAD};
  return give(result, kPhases[static_cast<size_t>(jvm().agents.phase())]);
}

jvmtiError setPrefixes(jvmtiEnv* env, jint count, char** prefixes) {
  if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  if (!Environment::of(env).settings().capabilities.can_set_native_method_prefix)
    return JVMTI_ERROR_MUST_POSSESS_CAPABILITY;
  return Environment::of(env).change([&](Settings& settings) { settings.prefixes.assign(prefixes, prefixes + count); });
}

/// Only the calling thread has storage.
jvmtiError withStorage(jthread thread, auto use) {
  if (thread) return refuseJvmti("storage", "of another thread");
  return inVm([&](const jni::Entry& vm) { return use(vm.self.agentStorage); });
}

jvmtiError systemProperty(jvmtiEnv*, const char* name, char** result) {
  if (!name || !result) return JVMTI_ERROR_NULL_POINTER;
  const auto found = jvm().options.properties.find(name);
  return found == jvm().options.properties.end() ? JVMTI_ERROR_NOT_AVAILABLE
                                                 : give(result, strdup(found->second.c_str()));
}

const jvmtiInterface_1_& functionTable() {
  static const jvmtiInterface_1_ kTable = [] {
    jvmtiInterface_1_ table;
    addRefusals(table);
    addCapabilityFunctions(table);
    addClassFunctions(table);
    addRedefinitionFunctions(table);
    table.Allocate = allocateForAgent;
    table.Deallocate = [](jvmtiEnv*, unsigned char* memory) {
      std::free(memory);
      return JVMTI_ERROR_NONE;
    };
    table.GetPhase = phaseOf;
    table.GetVersionNumber = [](jvmtiEnv*, jint* result) {
      return give(result, JVMTI_VERSION_INTERFACE_JVMTI | (library().release.number << JVMTI_VERSION_SHIFT_MAJOR));
    };
    table.GetSystemProperty = systemProperty;
    table.DisposeEnvironment = [](jvmtiEnv* env) {
      return Environment::of(env).change([](Settings& all) { all = {}; });
    };
    table.GetEnvironmentLocalStorage = [](jvmtiEnv* env, void** result) {
      return give(result, const_cast<void*>(Environment::of(env).settings().storage));
    };
    table.SetEnvironmentLocalStorage = [](jvmtiEnv* env, const void* data) {
      return Environment::of(env).change([&](Settings& settings) { settings.storage = data; });
    };
    table.GetThreadLocalStorage = [](jvmtiEnv* env, jthread thread, void** result) {
      return withStorage(thread, [&](auto& storage) { return give(result, const_cast<void*>(storage[env])); });
    };
    table.SetThreadLocalStorage = [](jvmtiEnv* env, jthread thread, const void* data) {
      return withStorage(thread, [&](auto& storage) { return give(&storage[env], data); });
    };
    table.SetNativeMethodPrefixes = setPrefixes;
    table.SetNativeMethodPrefix = [](jvmtiEnv* env, const char* prefix) {
      return setPrefixes(env, prefix ? 1 : 0, const_cast<char**>(&prefix));
    };
    return table;
  }();
  return kTable;
}

} // namespace

Environment::Environment() : jvmtiEnv{&functionTable()} {}

} // namespace hunch::jdk
