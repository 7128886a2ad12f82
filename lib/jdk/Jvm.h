#pragma once

#include "jdk/KnownFields.h"
#include "jdk/PendingReferences.h"
#include "jdk/SoftReferences.h"
#include "jdk/Strings.h"
#include "jdk/Upcalls.h"
#include "jdk/agents/Agents.h"
#include "jdk/boot/BootImage.h"
#include "jdk/boot/BootPath.h"
#include "jdk/boot/Options.h"
#include "jdk/boot/ReadAhead.h"
#include "jdk/classes/Modules.h"
#include "jdk/classes/PackageAccess.h"
#include "jdk/invoke/Forwarders.h"
#include "jdk/management/MemoryMonitor.h"
#include "jdk/natives/Natives.h"
#include "jdk/threads/JavaThreads.h"
#include "jdk/versions/Library.h"
#include "tiering/Tiers.h"

namespace hunch::jdk {

/// The OpenJDK class library as a platform, and all the state that goes with it. docs/jdk.md describes it.
///
/// The JDK's native libraries keep global state, so a process has at most one, and it is never destroyed.
class Jvm final : public runtime::Platform {
public:
  Jvm(Options options, std::unique_ptr<runtime::Engine> engine);

  Class* findClass(Thread& thread, ClassLoader& loader, std::string_view name) override;
  std::span<const runtime::InjectedField> injectedFields(const ClassLoader& loader,
                                                         std::string_view className) override;
  bool prepareClass(Thread& thread, Class& type) override;
  runtime::NativeFunction bindNative(Thread& thread, Method& method) override;
  Object* newString(Thread& thread, std::string_view text) override;
  Object* internString(Thread& thread, std::string_view text) override;
  std::string textOf(const Object* string) const override;
  std::vector<runtime::StackTraceEntry> traceOf(const Object* throwable) const override;
  Object* newEmergencyThrowable(Thread& thread, std::string_view className, std::string_view message,
                                std::span<const runtime::StackTraceEntry> trace) override;
  bool linkDynamicCall(Thread& thread, Method& caller, uint32_t bci, runtime::ResolvedCall& result) override;
  bool resolveDynamicConstant(Thread& thread, runtime::Revision& from, uint32_t index, Value& result) override;
  std::string checkModuleAccess(const Class& from, const Class& target) override;
  bool isSameModule(const Class& first, const Class& second) override;
  std::string explainSealing(const Class& sealed, const Class& type) override;
  runtime::LinkageStyle linkageStyle() override;
  Object* summarizeInitializationFailure(Thread& thread, Object* thrown) override;
  void detachTraces(Thread& thread, Object* throwable) override;
  bool checkPackageAccess(Thread& thread, const Class& from, const Class& target) override;
  bool checksPackageAccess() override { return known::securityManager.get() != nullptr; }
  void beforeLinking(Thread& thread, const Class& from, const Method& target) override;
  bool isPrivileged(const Class& type) override;
  std::string describeOriginWithParent(const Class& type) override;
  std::string describeOrigins(const Class& first, const Class& second) override;
  std::string describeLoader(const ClassLoader& loader) override;
  void registerFinalizer(Thread& thread, Object* object) override;
  bool consumeInterrupt(Thread& thread) override;
  bool isInterrupted(Thread& thread) override;
  void threadStatusChanged(Thread& thread) override;
  void suspendVirtualThread(Object* guest, runtime::ThreadStatus status, int64_t millis) override;
  void notifyVirtualThread(Object* guest) override;
  void unblockVirtualThread(Object* guest) override;
  void visitStrongRoots(heap::RootVisitor& visitor) override;
  void visitWeakRoots(heap::RootVisitor& visitor) override;
  void enqueueReferences(std::span<Object* const> references) override;
  bool isSoftReferenceStale(const Object* reference, size_t freeBytes) override;
  void collectionEnded() override;
  void forgetDyingClasses() override;

  Options options;
  const std::unique_ptr<runtime::Engine> engine;
  tiering::Tiers tiers;
  const std::chrono::steady_clock::time_point startTime = std::chrono::steady_clock::now();
  BootImage image;
  ReadAhead readAhead;
  BootPath bootPath;
  std::map<std::string, BootPath, std::less<>> patches; ///< Those of --patch-module, by module.
  void* libjava = nullptr;

  std::string jdkHome; ///< The JDK's own, and not `java.home`.
  FieldTable fields;
  const Natives natives;
  Agents agents;
  StringTable strings;
  Modules modules;
  PackageAccess packageAccess;
  JavaThreads threads;
  PendingReferences pendingReferences;
  SoftReferenceClock softClock;
  MemoryMonitor memoryMonitor;
  Forwarders forwarders;

  Class* classClass = nullptr;
  Class* stringClass = nullptr;
  Class* cloneableClass = nullptr;
  std::vector<Class*> classesAwaitingMirrors; ///< Those loaded before java.lang.Class.
  Root mainThreadGroup = nullptr;
  std::atomic<bool> hasStartedProgram = false;
  std::atomic<bool> acceptsNativeCalls = true; ///< Whether native code may still find the VM, and attach to it.
};

/// Null until the process has a VM.
inline Jvm* theJvm = nullptr;
inline Jvm& jvm() { return *theJvm; }

} // namespace hunch::jdk
