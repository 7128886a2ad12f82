#include "jdk/agents/Agents.h"

#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/agents/Environment.h"
#include "jdk/jni/Entry.h"
#include "jdk/jni/Functions.h"
#include "runtime/classes/KeptClasses.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <ranges>

namespace hunch::jdk {

namespace {

jint callEntry(void* entry, const AgentOption& agent) {
  std::string options = agent.options.value_or("");
  return reinterpret_cast<jint (*)(JavaVM*, char*, void*)>(entry)(&jni::invocationInterface(),
                                                                  agent.options ? options.data() : nullptr, nullptr);
}

/// Calls out to an agent. An exception that it leaves is dropped, as on HotSpot.
void callAgent(Thread& thread, auto call) {
  {
    jni::NativeFrame frame(thread);
    call(frame);
  }
  thread.takeException();
}

/// Returns the agent's bytes, or nothing if it keeps these.
std::optional<std::vector<uint8_t>> offer(Thread& thread, Environment& environment, jvmtiEventClassFileLoadHook hook,
                                          const ClassToTransform& subject, std::span<const uint8_t> bytes) {
  const std::string name(subject.name);
  jint length = 0;
  unsigned char* changed = nullptr;
  callAgent(thread, [&](jni::NativeFrame& frame) {
    auto* type = static_cast<jclass>(frame.local(subject.redefined ? subject.redefined->mirror() : nullptr));
    jobject loader = frame.local(subject.loader.guest());
    jobject domain = frame.local(subject.domain ? subject.domain->get() : nullptr);
    frame.run([&] {
      hook(&environment, frame.env(), type, loader, name.empty() ? nullptr : name.c_str(), domain,
           static_cast<jint>(bytes.size()), bytes.data(), &length, &changed);
    });
  });
  if (!changed) return std::nullopt;
  std::vector<uint8_t> result(changed, changed + length);
  std::free(changed);
  return result;
}

} // namespace

Agents::Agents() = default;
Agents::~Agents() = default;

Expected<void*> Agents::findEntry(const AgentOption& agent, const char* name) {
  const std::string file = agent.isPath ? agent.library : fmt::format("lib{}.so", agent.library);
  void* library = agent.isPath ? nullptr : dlopen((jvm().jdkHome + "/lib/" + file).c_str(), RTLD_LAZY);
  if (!library) library = dlopen(file.c_str(), RTLD_LAZY);
  if (!library) return Error{fmt::format("Could not find agent library {}: {}", agent.library, dlerror())};
  void* entry = dlsym(library, name);
  if (!entry) return Error{fmt::format("Could not find {} function in the agent library: {}", name, agent.library)};
  const std::scoped_lock lock(mutex_);
  if (std::ranges::count(libraries_, library) == 0) libraries_.push_back(library);
  return entry;
}

Expected<void> Agents::loadAtStart(const AgentOption& agent) {
  const Expected<void*> entry = findEntry(agent, "Agent_OnLoad");
  if (!entry) return entry.error();
  const jint status = callEntry(*entry, agent);
  std::fflush(stdout);
  if (status != JNI_OK) return Error{fmt::format("agent library failed to init: {}", agent.library)};
  return {};
}

Expected<int> Agents::attach(Thread& thread, const AgentOption& agent) {
  if (!jvm().options.flags.EnableDynamicAgentLoading)
    return Error{"Dynamic agent loading is not enabled. Use -XX:+EnableDynamicAgentLoading to launch target VM."};
  if (agent.library == "jdwp") return Error{"Hunch does not support debuggers (JDWP)"};
  if (agent.library == "instrument" && !loadModule(thread, "java.instrument"))
    return Error{describeThrowable(thread.takeException())};
  const Expected<void*> entry = findEntry(agent, "Agent_OnAttach");
  if (!entry) return entry.error();
  int status = 0;
  callAgent(thread, [&](jni::NativeFrame& frame) { status = frame.run([&] { return callEntry(*entry, agent); }); });
  return status;
}

void Agents::announceStart(Thread& thread) {
  phase_ = Phase::Live;
  for (const jvmtiEvent event : {JVMTI_EVENT_VM_START, JVMTI_EVENT_VM_INIT})
    for (Environment* environment : environments()) {
      const Environment::Settings settings = environment->settings();
      if (!settings.events.contains(event)) continue;
      callAgent(thread, [&](jni::NativeFrame& frame) {
        jthread guest = frame.local(thread.guest->object);
        frame.run([&] {
          const jvmtiEventCallbacks& callbacks = settings.callbacks;
          if (event == JVMTI_EVENT_VM_START && callbacks.VMStart) callbacks.VMStart(environment, frame.env());
          if (event == JVMTI_EVENT_VM_INIT && callbacks.VMInit) callbacks.VMInit(environment, frame.env(), guest);
        });
      });
    }
}

void Agents::announceEnd(Thread& thread) {
  static std::atomic_flag hasEnded;
  if (phase_ != Phase::Live || hasEnded.test_and_set()) return;
  for (Environment* environment : environments())
    if (const auto settings = environment->settings();
        settings.events.contains(JVMTI_EVENT_VM_DEATH) && settings.callbacks.VMDeath)
      callAgent(thread, [&](jni::NativeFrame& frame) {
        frame.run([&] { settings.callbacks.VMDeath(environment, frame.env()); });
      });
  phase_ = Phase::Dead;
  std::unique_lock lock(mutex_);
  const std::vector<void*> libraries = libraries_;
  lock.unlock();
  const runtime::StoppedScope stopped(thread);
  for (void* library : libraries)
    if (void* entry = dlsym(library, "Agent_OnUnload"))
      reinterpret_cast<void (*)(JavaVM*)>(entry)(&jni::invocationInterface());
}

jint Agents::createEnvironment(void** result, jint version) {
  const jint major = (version & JVMTI_VERSION_MASK_MAJOR) >> JVMTI_VERSION_SHIFT_MAJOR;
  if (major > library().release.number) return JNI_EVERSION;
  const std::scoped_lock lock(mutex_);
  *result = static_cast<jvmtiEnv*>(environments_.emplace_back(std::make_unique<Environment>()).get());
  return JNI_OK;
}

std::vector<Environment*> Agents::environments() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Environment*> all;
  all.reserve(environments_.size());
  for (const auto& each : environments_) all.push_back(each.get());
  return all;
}

Transformation Agents::transform(Thread& thread, const ClassToTransform& subject, std::vector<uint8_t> bytes) const {
  Transformation result{.bytes = std::move(bytes)};
  for (const bool canRetransform : {false, true}) {
    if (subject.isRetransformed && !canRetransform) continue;
    for (Environment* environment : environments()) {
      const Environment::Settings settings = environment->settings();
      const jvmtiEventClassFileLoadHook hook = settings.callbacks.ClassFileLoadHook;
      if (!hook || !settings.events.contains(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK) ||
          (settings.capabilities.can_retransform_classes != 0) != canRetransform)
        continue;
      std::optional<std::vector<uint8_t>> changed = offer(thread, *environment, hook, subject, result.bytes);
      if (!changed) continue;
      if (canRetransform && result.untransformed.empty()) result.untransformed = std::move(result.bytes);
      result.bytes = *std::move(changed);
      result.isChanged = true;
    }
  }
  return result;
}

void* Agents::findSymbol(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  for (void* library : libraries_)
    if (void* address = dlsym(library, name.c_str())) return address;
  return nullptr;
}

std::string_view Agents::removePrefixes(std::string_view name) const {
  const std::vector<Environment*> all = environments();
  for (const Environment* environment : std::views::reverse(all))
    for (const Environment::Settings settings = environment->settings();
         const std::string& prefix : std::views::reverse(settings.prefixes))
      if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  return name;
}

void letModuleReadAgents(Thread& thread, const Class& transformed) {
  Module& module = moduleOf(transformed);
  // The call loads classes of this module, maybe, which agents change too.
  if (!module.isNamed() || std::atomic_ref(module.readsAgents).exchange(true)) return;
  const runtime::KeptClasses kept(transformed);
  const Handle guest(thread, module.guest());
  callStatic(thread, "jdk/internal/module/Modules", "transformedByAgent", "(Ljava/lang/Module;)V", {guest});
}

} // namespace hunch::jdk
