#pragma once

#include <jvmti.h>

#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace hunch::jdk {

/// What an agent sees as a jvmtiEnv.
struct Environment : jvmtiEnv {
  struct Settings {
    jvmtiCapabilities capabilities = {};
    jvmtiEventCallbacks callbacks = {};
    std::set<jvmtiEvent> events; ///< Those that are enabled.
    std::vector<std::string> prefixes;
    const void* storage = nullptr;
  };

  Environment();

  static Environment& of(jvmtiEnv* env) { return *static_cast<Environment*>(env); }

  Settings settings() const {
    const std::scoped_lock lock(mutex_);
    return settings_;
  }

  jvmtiError change(auto edit) {
    const std::scoped_lock lock(mutex_);
    edit(settings_);
    return JVMTI_ERROR_NONE;
  }

private:
  mutable std::mutex mutex_;
  Settings settings_;
};

// Each fills in its share of the table of functions.
void addRefusals(jvmtiInterface_1_& table);
void addCapabilityFunctions(jvmtiInterface_1_& table);
void addClassFunctions(jvmtiInterface_1_& table);
void addRedefinitionFunctions(jvmtiInterface_1_& table);

/// How a function gives a result.
template <class T>
jvmtiError give(T* place, std::type_identity_t<T> value) {
  if (place) *place = value;
  return place ? JVMTI_ERROR_NONE : JVMTI_ERROR_NULL_POINTER;
}

/// Warns that Hunch lacks this part of JVMTI.
jvmtiError refuseJvmti(std::string_view kind, std::string_view name);

/// Of names that spaces separate. Empty past the last.
std::string_view wordOf(std::string_view words, size_t index);

} // namespace hunch::jdk
