#include "jdk/Jvm.h"

#include "jdk/Throwables.h"
#include "jdk/boot/Lifecycle.h"
#include "jdk/classes/Loading.h"
#include "jdk/classes/RawWrites.h"
#include "jdk/invoke/Linkage.h"
#include "jdk/jni/Binding.h"
#include "jdk/threads/VirtualThreads.h"
#include "jdk/tools/HeapDump.h"
#include "jdk/versions/Library.h"
#include "runtime/faults/Exhaustion.h"
#include "support/Log.h"

#include <fmt/core.h>

namespace hunch::jdk {

Jvm::Jvm(Options options, std::unique_ptr<runtime::Engine> engine)
    : options(std::move(options)), engine(std::move(engine)), tiers(*this->engine), modules(*this->engine) {
  this->engine->setPlatform(*this);
  library().addFields(fields);
}

Class* Jvm::findClass(Thread& thread, ClassLoader& loader, std::string_view name) {
  return jdk::findClass(thread, loader, name);
}

std::span<const runtime::InjectedField> Jvm::injectedFields(const ClassLoader& loader, std::string_view className) {
  return loader.isBoot() ? fields.injectedInto(className) : std::span<const runtime::InjectedField>();
}

bool Jvm::prepareClass(Thread& thread, Class& type) { return jdk::prepareClass(thread, type); }

runtime::NativeFunction Jvm::bindNative(Thread& thread, Method& method) {
  if (const runtime::NativeFunction builtIn = natives.find(method, method.name)) return builtIn;
  return jni::bindByName(thread, method);
}

Object* Jvm::newString(Thread& thread, std::string_view text) { return jdk::newString(thread, text); }
Object* Jvm::internString(Thread& thread, std::string_view text) { return newInternedString(thread, text); }

std::string Jvm::textOf(const Object* string) const { return bytecode::toStandardUtf8(jdk::textOf(string)); }
std::vector<StackTraceEntry> Jvm::traceOf(const Object* throwable) const { return recordedStackTrace(throwable); }

Object* Jvm::newEmergencyThrowable(Thread& thread, std::string_view className, std::string_view message,
                                   std::span<const StackTraceEntry> trace) {
  if (className == "java/lang/OutOfMemoryError") {
    dumpExhaustedHeap(thread, message);
    if (runtime::announceExhaustion(options.flags, message)) haltAtOnce(runtime::kExhaustedStatus);
  }
  library().noteEmergency(thread);
  return jdk::newEmergencyThrowable(thread, className, message, trace);
}

bool Jvm::linkDynamicCall(Thread& thread, Method& caller, uint32_t bci, runtime::ResolvedCall& result) {
  return jdk::linkDynamicCall(thread, caller, bci, result);
}

bool Jvm::resolveDynamicConstant(Thread& thread, runtime::Revision& from, uint32_t index, Value& result) {
  result = computeConstant(thread, from, index);
  return !thread.hasException();
}

std::string Jvm::checkModuleAccess(const Class& from, const Class& target) { return modules.checkAccess(from, target); }

bool Jvm::isSameModule(const Class& first, const Class& second) { return &moduleOf(first) == &moduleOf(second); }

std::string Jvm::explainSealing(const Class& sealed, const Class& type) {
  return library().explainSealing(sealed, type);
}

runtime::LinkageStyle Jvm::linkageStyle() { return library().linkageStyle(); }

Object* Jvm::summarizeInitializationFailure(Thread& thread, Object* thrown) {
  return jdk::summarizeInitializationFailure(thread, thrown);
}

void Jvm::detachTraces(Thread& thread, Object* throwable) { jdk::detachTraces(thread, throwable); }

bool Jvm::checkPackageAccess(Thread& thread, const Class& from, const Class& target) {
  return jdk::checkPackageAccess(thread, from, target);
}

void Jvm::beforeLinking(Thread& thread, const Class& from, const Method& target) { watchCall(thread, from, target); }

bool Jvm::isPrivileged(const Class& type) { return extendsBootClass(type, "jdk/internal/reflect/MagicAccessorImpl"); }

std::string Jvm::describeOriginWithParent(const Class& type) { return jdk::describeOriginWithParent(type); }

std::string Jvm::describeOrigins(const Class& first, const Class& second) {
  return jdk::describeOrigins(first, second);
}
std::string Jvm::describeLoader(const ClassLoader& loader) { return jdk::describeLoader(loader); }

void Jvm::registerFinalizer(Thread& thread, Object* object) {
  const Handle finalizable(thread, object);
  callStatic(thread, "java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", {finalizable});
}

bool Jvm::consumeInterrupt(Thread& thread) {
  return isInterrupted(thread) && known::threadIsInterrupted.atomic(thread.guest->object).exchange(false);
}

bool Jvm::isInterrupted(Thread& thread) {
  return thread.guest->object && known::threadIsInterrupted.atomic(thread.guest->object).load();
}

void Jvm::threadStatusChanged(Thread& thread) {
  using enum runtime::ThreadStatus;
  if (const runtime::ThreadStatus status = thread.guest->status; status != Runnable && thread.guest->object)
    ++(status == Blocked ? known::threadBlockedCount : known::threadWaitedCount).atomic(thread.guest->object);
  publishStatus(thread);
}

void Jvm::suspendVirtualThread(Object* guest, runtime::ThreadStatus status, int64_t millis) {
  jdk::suspendVirtualThread(guest, status, millis);
}

void Jvm::notifyVirtualThread(Object* guest) { jdk::notifyVirtualThread(guest); }

void Jvm::unblockVirtualThread(Object* guest) { jdk::unblockVirtualThread(guest); }

void Jvm::visitStrongRoots(heap::RootVisitor& visitor) {
  threads.visitRoots(visitor);
  pendingReferences.visit(visitor);
}

void Jvm::visitWeakRoots(heap::RootVisitor& visitor) { strings.visit(visitor); }
void Jvm::enqueueReferences(std::span<Object* const> references) { pendingReferences.add(references); }

bool Jvm::isSoftReferenceStale(const Object* reference, size_t freeBytes) {
  return softClock.idleMillis(reference) >
         static_cast<int64_t>(freeBytes / kMiB) * options.flags.SoftRefLRUPolicyMSPerMB;
}

void Jvm::collectionEnded() {
  softClock.advance();
  memoryMonitor.collectionEnded(engine->heap().history());
}

void Jvm::forgetDyingClasses() {
  modules.forgetDyingLoaders();
  packageAccess.forgetDyingClasses(*engine);
}

} // namespace hunch::jdk
