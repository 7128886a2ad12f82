// The functions of JVMTI by which an agent asks for capabilities and events.
#include "jdk/Jvm.h"
#include "jdk/agents/Environment.h"

#include <bitset>
#include <cstring>

namespace hunch::jdk {

namespace {

using Bits = std::bitset<8 * sizeof(jvmtiCapabilities)>;

// clang-format off
/// In the order of their bits.
constexpr std::string_view kCapabilityNames =
    "can_tag_objects can_generate_field_modification_events can_generate_field_access_events can_get_bytecodes "
    "can_get_synthetic_attribute can_get_owned_monitor_info can_get_current_contended_monitor can_get_monitor_info "
    "can_pop_frame can_redefine_classes can_signal_thread can_get_source_file_name can_get_line_numbers "
    "can_get_source_debug_extension can_access_local_variables can_maintain_original_method_order "
    "can_generate_single_step_events can_generate_exception_events can_generate_frame_pop_events "
    "can_generate_breakpoint_events can_suspend can_redefine_any_class can_get_current_thread_cpu_time "
    "can_get_thread_cpu_time can_generate_method_entry_events can_generate_method_exit_events "
    "can_generate_all_class_hook_events can_generate_compiled_method_load_events can_generate_monitor_events "
    "can_generate_vm_object_alloc_events can_generate_native_method_bind_events "
    "can_generate_garbage_collection_events can_generate_object_free_events can_force_early_return "
    "can_get_owned_monitor_stack_depth_info can_get_constant_pool can_set_native_method_prefix "
    "can_retransform_classes can_retransform_any_class can_generate_resource_exhaustion_heap_events "
    "can_generate_resource_exhaustion_threads_events can_generate_early_vmstart can_generate_early_class_hook_events "
    "can_generate_sampled_object_alloc_events can_support_virtual_threads ";

/// From JVMTI_MIN_EVENT_TYPE_VAL on.
constexpr std::string_view kEventNames =
    "VMInit VMDeath ThreadStart ThreadEnd ClassFileLoadHook ClassLoad ClassPrepare VMStart Exception ExceptionCatch "
    "SingleStep FramePop Breakpoint FieldAccess FieldModification MethodEntry MethodExit NativeMethodBind "
    "CompiledMethodLoad CompiledMethodUnload DynamicCodeGenerated DataDumpRequest - MonitorWait MonitorWaited "
    "MonitorContendedEnter MonitorContendedEntered - - - ResourceExhausted GarbageCollectionStart "
    "GarbageCollectionFinish ObjectFree VMObjectAlloc - SampledObjectAlloc VirtualThreadStart VirtualThreadEnd ";
// clang-format on

constexpr size_t kCapabilityCount = std::ranges::count(kCapabilityNames, ' ');

/// The struct ends in padding, which may hold anything.
Bits bitsOf(const jvmtiCapabilities& capabilities) {
  uint64_t first = 0;
  std::memcpy(&first, &capabilities, sizeof first);
  return {first & ((uint64_t{1} << kCapabilityCount) - 1)};
}

/// A copy of the struct may drop a bit that this header has no name for, so bytes are copied.
jvmtiError store(Bits bits, jvmtiCapabilities* result) {
  if (!result) return JVMTI_ERROR_NULL_POINTER;
  std::memcpy(result, static_cast<const void*>(&bits), sizeof bits);
  return JVMTI_ERROR_NONE;
}

Bits offered() {
  jvmtiCapabilities some = {};
  some.can_redefine_classes = some.can_redefine_any_class = 1;
  some.can_retransform_classes = some.can_retransform_any_class = 1;
  some.can_generate_all_class_hook_events = 1;
  some.can_set_native_method_prefix = 1;
  some.can_maintain_original_method_order = 1;
  // can_support_virtual_threads, which the header of JDK 17 lacks. No function or event here tells threads apart.
  return bitsOf(some).set(kCapabilityCount - 1);
}

jvmtiError addCapabilities(jvmtiEnv* env, const jvmtiCapabilities* wanted) {
  if (!wanted) return JVMTI_ERROR_NULL_POINTER;
  const Bits lacking = bitsOf(*wanted) & ~offered();
  for (size_t bit = 0; bit < lacking.size(); ++bit)
    if (lacking[bit]) refuseJvmti("capability", wordOf(kCapabilityNames, bit));
  if (lacking.any()) return JVMTI_ERROR_NOT_AVAILABLE;
  return Environment::of(env).change([&](Environment::Settings& settings) {
    store(bitsOf(settings.capabilities) | bitsOf(*wanted), &settings.capabilities);
  });
}

jvmtiError relinquishCapabilities(jvmtiEnv* env, const jvmtiCapabilities* unwanted) {
  if (!unwanted) return JVMTI_ERROR_NULL_POINTER;
  return Environment::of(env).change([&](Environment::Settings& settings) {
    store(bitsOf(settings.capabilities) & ~bitsOf(*unwanted), &settings.capabilities);
  });
}

jvmtiError setCallbacks(jvmtiEnv* env, const jvmtiEventCallbacks* callbacks, jint bytes) {
  if (bytes < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  return Environment::of(env).change([&](Environment::Settings& settings) {
    settings.callbacks = {};
    if (callbacks) std::memcpy(&settings.callbacks, callbacks, std::min<size_t>(bytes, sizeof settings.callbacks));
  });
}

jvmtiError setNotificationMode(jvmtiEnv* env, jvmtiEventMode mode, jvmtiEvent event, jthread thread, ...) {
  constexpr jvmtiEvent kSent[] = {JVMTI_EVENT_VM_START, JVMTI_EVENT_VM_INIT, JVMTI_EVENT_VM_DEATH,
                                  JVMTI_EVENT_CLASS_FILE_LOAD_HOOK};
  const std::string_view name = wordOf(kEventNames, event - JVMTI_MIN_EVENT_TYPE_VAL);
  if (name.size() <= 1) return JVMTI_ERROR_INVALID_EVENT_TYPE;
  const bool enables = mode == JVMTI_ENABLE;
  if (enables && std::ranges::count(kSent, event) == 0) return refuseJvmti("event", name);
  if (thread) return refuseJvmti("event for a single thread", name);
  if (enables && event == JVMTI_EVENT_CLASS_FILE_LOAD_HOOK) jvm().agents.isHooked = true;
  return Environment::of(env).change([&](Environment::Settings& settings) {
    if (enables)
      settings.events.insert(event);
    else
      settings.events.erase(event);
  });
}

} // namespace

void addCapabilityFunctions(jvmtiInterface_1_& table) {
  table.GetPotentialCapabilities = [](jvmtiEnv*, jvmtiCapabilities* result) { return store(offered(), result); };
  table.GetCapabilities = [](jvmtiEnv* env, jvmtiCapabilities* result) {
    return store(bitsOf(Environment::of(env).settings().capabilities), result);
  };
  table.AddCapabilities = addCapabilities;
  table.RelinquishCapabilities = relinquishCapabilities;
  table.SetEventCallbacks = setCallbacks;
  table.SetEventNotificationMode = setNotificationMode;
}

} // namespace hunch::jdk
