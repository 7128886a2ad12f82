#include "jdk/agents/Environment.h"
#include "support/Log.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <cstring>

namespace hunch::jdk {

namespace {

/// In the order of the table.
// clang-format off
constexpr llvm::StringLiteral kFunctionNames =
    "- SetEventNotificationMode GetAllModules GetAllThreads SuspendThread ResumeThread StopThread InterruptThread "
    "GetThreadInfo GetOwnedMonitorInfo GetCurrentContendedMonitor RunAgentThread GetTopThreadGroups "
    "GetThreadGroupInfo GetThreadGroupChildren GetFrameCount GetThreadState GetCurrentThread GetFrameLocation "
    "NotifyFramePop GetLocalObject GetLocalInt GetLocalLong GetLocalFloat GetLocalDouble SetLocalObject SetLocalInt "
    "SetLocalLong SetLocalFloat SetLocalDouble CreateRawMonitor DestroyRawMonitor RawMonitorEnter RawMonitorExit "
    "RawMonitorWait RawMonitorNotify RawMonitorNotifyAll SetBreakpoint ClearBreakpoint GetNamedModule "
    "SetFieldAccessWatch ClearFieldAccessWatch SetFieldModificationWatch ClearFieldModificationWatch "
    "IsModifiableClass Allocate Deallocate GetClassSignature GetClassStatus GetSourceFileName GetClassModifiers "
    "GetClassMethods GetClassFields GetImplementedInterfaces IsInterface IsArrayClass GetClassLoader "
    "GetObjectHashCode GetObjectMonitorUsage GetFieldName GetFieldDeclaringClass GetFieldModifiers IsFieldSynthetic "
    "GetMethodName GetMethodDeclaringClass GetMethodModifiers ClearAllFramePops GetMaxLocals GetArgumentsSize "
    "GetLineNumberTable GetMethodLocation GetLocalVariableTable SetNativeMethodPrefix SetNativeMethodPrefixes "
    "GetBytecodes IsMethodNative IsMethodSynthetic GetLoadedClasses GetClassLoaderClasses PopFrame "
    "ForceEarlyReturnObject ForceEarlyReturnInt ForceEarlyReturnLong ForceEarlyReturnFloat ForceEarlyReturnDouble "
    "ForceEarlyReturnVoid RedefineClasses GetVersionNumber GetCapabilities GetSourceDebugExtension IsMethodObsolete "
    "SuspendThreadList ResumeThreadList AddModuleReads AddModuleExports AddModuleOpens AddModuleUses "
    "AddModuleProvides IsModifiableModule GetAllStackTraces GetThreadListStackTraces GetThreadLocalStorage "
    "SetThreadLocalStorage GetStackTrace - GetTag SetTag ForceGarbageCollection IterateOverObjectsReachableFromObject "
    "IterateOverReachableObjects IterateOverHeap IterateOverInstancesOfClass - GetObjectsWithTags FollowReferences "
    "IterateThroughHeap - SuspendAllVirtualThreads ResumeAllVirtualThreads SetJNIFunctionTable GetJNIFunctionTable "
    "SetEventCallbacks GenerateEvents GetExtensionFunctions GetExtensionEvents SetExtensionEventCallback "
    "DisposeEnvironment GetErrorName GetJLocationFormat GetSystemProperties GetSystemProperty SetSystemProperty "
    "GetPhase GetCurrentThreadCpuTimerInfo GetCurrentThreadCpuTime GetThreadCpuTimerInfo GetThreadCpuTime "
    "GetTimerInfo GetTime GetPotentialCapabilities - AddCapabilities RelinquishCapabilities GetAvailableProcessors "
    "GetClassVersionNumbers GetConstantPool GetEnvironmentLocalStorage SetEnvironmentLocalStorage "
    "AddToBootstrapClassLoaderSearch SetVerboseFlag AddToSystemClassLoaderSearch RetransformClasses "
    "GetOwnedMonitorStackDepthInfo GetObjectSize GetLocalInstance SetHeapSamplingInterval ";
// clang-format on

template <size_t Slot>
jvmtiError refuseFunction() {
  return refuseJvmti("function", wordOf(kFunctionNames, Slot));
}

} // namespace

std::string_view wordOf(std::string_view words, size_t index) {
  for (const llvm::StringRef word : llvm::split(words, ' '))
    if (index-- == 0) return {word.data(), word.size()};
  return {};
}

jvmtiError refuseJvmti(std::string_view kind, std::string_view name) {
  warn(fmt::format("Hunch does not support the JVMTI {} {}", kind, name));
  return JVMTI_ERROR_NOT_AVAILABLE;
}

void addRefusals(jvmtiInterface_1_& table) {
  constexpr auto kRefusals = []<size_t... Slots>(std::index_sequence<Slots...>) {
    return std::array{refuseFunction<Slots>...};
  }(std::make_index_sequence<sizeof table / sizeof(void*)>());
  std::memcpy(&table, static_cast<const void*>(kRefusals.data()), sizeof table);
}

} // namespace hunch::jdk
