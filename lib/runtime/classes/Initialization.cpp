// The procedure of JVMS 5.5.

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/classes/MetadataOwner.h"

#include <algorithm>

namespace hunch::runtime {
namespace {

/// Waits while another thread initializes the class, and returns the state that it then had. If that is Linked, the
/// class is now this thread's to initialize.
ClassState claim(Thread& thread, Class& type) {
  ClassRegistry& registry = thread.engine().classes();
  for (;;) {
    ClassState seen = ClassState::Linked;
    if (type.state.compare_exchange_strong(seen, ClassState::Initializing)) type.initializer = &thread;
    if (seen != ClassState::Initializing) return seen;
    const StoppedScope stopped(thread);
    std::unique_lock lock(registry.initializationLock);
    registry.initializationEnded.wait(lock, [&] { return type.state != ClassState::Initializing; });
  }
}

void conclude(Class& type, ClassState state) {
  ClassRegistry& registry = type.engine->classes();
  const std::lock_guard lock(registry.initializationLock);
  type.initializer = nullptr;
  type.state = state;
  registry.initializationEnded.notify_all();
}

bool setConstantStrings(Thread& thread, Class& type) {
  for (const Field& field : type.fields) {
    if (!field.isStatic() || field.type != BasicType::Reference || field.info->constantValue == 0) continue;
    Object* text = thread.engine().platform().internString(thread, type.file->pool.string(field.info->constantValue));
    if (!text) return false;
    *field.root() = text;
  }
  return true;
}

bool declaresDefaultMethod(const Class& interface) {
  return std::ranges::any_of(interface.methods, [](const Method& method) {
    return !method.flags.isAbstract() && !method.isStatic() && method.name != "<clinit>";
  });
}

bool initializeSupertypes(Thread& thread, Class& type) {
  if (type.isInterface()) return true;
  if (type.super && !ensureInitialized(thread, *type.super)) return false;
  const auto initializeIfNeeded = [&](Class* interface) {
    return interface->isInitialized() || !declaresDefaultMethod(*interface) || initializeSlowly(thread, *interface);
  };
  return std::ranges::all_of(type.interfaces, [&](Class* direct) {
    return std::ranges::all_of(direct->allInterfaces, initializeIfNeeded) && initializeIfNeeded(direct);
  });
}

bool runInitializer(Thread& thread, Class& type) {
  thread.engine().platform().beforeInitialization(thread, type);
  if (Method* initializer = type.findMethod("<clinit>", "()V")) call(thread, *initializer, {});
  return !thread.hasException();
}

/// Leaves the same exception pending.
void recordFailure(Thread& thread, Class& type) {
  const Handle thrown(thread, thread.takeException());
  if (Object* summary = thread.engine().platform().summarizeInitializationFailure(thread, thrown)) {
    type.initializationError = type.owner->addRoot(summary);
    thread.engine().platform().detachTraces(thread, summary);
  }
  thread.pendingException = thrown;
  conclude(type, ClassState::Failed);
}

} // namespace

bool initializeSlowly(Thread& thread, Class& type) {
  if (type.initializer.load(std::memory_order_relaxed) == &thread) return true;
  const KeptClasses kept(type);
  if (!checkNativeStack(thread) || !linkClass(thread, type)) return false;
  const ClassState state = claim(thread, type);
  if (state == ClassState::Initialized) return true;
  if (state == ClassState::Failed) {
    throwNew(thread, "java/lang/NoClassDefFoundError", "Could not initialize class " + type.externalName(),
             type.initializationError ? *type.initializationError : nullptr);
    return false;
  }

  if (!setConstantStrings(thread, type) || !initializeSupertypes(thread, type)) {
    recordFailure(thread, type);
    return false;
  }
  if (!runInitializer(thread, type)) {
    recordFailure(thread, type);
    if (!hasExceptionOf(thread, "java/lang/Error"))
      throwNew(thread, "java/lang/ExceptionInInitializerError", {}, thread.takeException());
    return false;
  }
  conclude(type, ClassState::Initialized);
  return true;
}

} // namespace hunch::runtime
