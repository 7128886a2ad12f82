// java.security.AccessController.

#include "jdk/Upcalls.h"
#include "jdk/natives/Natives.h"
#include "runtime/Executor.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/frames/StackTrace.h"

#include <algorithm>

namespace hunch::jdk {
namespace {

// The arguments of executePrivileged.
constexpr size_t kAction = 0;
constexpr size_t kContext = 1;
constexpr size_t kCaller = 2;

/// The library has this in bytecode, and expects the VM to read its locals. Hints.cpp makes it native instead, which
/// gives it an interpreter frame whatever calls it.
Value executePrivileged(Thread& thread, Method& method, runtime::Arguments arguments) {
  const bool mayThrow = method.descriptor.starts_with("(Ljava/security/PrivilegedExceptionAction;");
  const Class* interface =
      bootClass(thread, mayThrow ? "java/security/PrivilegedExceptionAction" : "java/security/PrivilegedAction");
  if (!interface) return nullptr;
  Object* action = arguments[kAction].asObject();
  Method* run = action ? classOf(action).select(*interface->findMethod("run", "()Ljava/lang/Object;")) : nullptr;
  if (run) return runtime::call(thread, *run, {action});
  if (action)
    runtime::throwMissingInterface(thread, classOf(action), *interface);
  else
    runtime::throwNullPointer(thread);
  return nullptr;
}

runtime::InterpreterFrame* innermostPrivilegedFrame(Thread& thread) {
  for (runtime::FrameWalker walker(thread); !walker.done(); walker.next())
    if (!walker.code() && walker.interpreted().method().native == executePrivileged) return &walker.interpreted();
  return nullptr;
}

Object* domainOf(const Class* type) { return known::mirrorDomain.get(type->elementType().mirror()); }

/// The protection domains on the stack, as far as the caller of the innermost doPrivileged.
Object* stackContext(Thread& thread) {
  std::vector<const Class*> owners; // One for each domain.
  const auto note = [&](const Class* type) {
    if (domainOf(type) && std::ranges::find(owners, domainOf(type), domainOf) == owners.end()) owners.push_back(type);
  };
  runtime::walkActivations(thread, [&](const runtime::StackTraceEntry& entry) {
    note(entry.method->holder);
    return entry.method->native != executePrivileged;
  });
  runtime::InterpreterFrame* privileged = innermostPrivilegedFrame(thread);
  const Handle given(thread, privileged ? privileged->slot(kContext)->asObject() : nullptr);
  if (const Object* caller = privileged ? privileged->slot(kCaller)->asObject() : nullptr) note(&classOfMirror(caller));
  if (owners.empty() && privileged && !given) return nullptr;

  const Handle domains(thread, owners.empty() ? nullptr
                                              : mapToArray(thread, "java/security/ProtectionDomain", owners, domainOf));
  Object* context = allocate(thread, "java/security/AccessControlContext");
  if (!context) return nullptr;
  setField(context, "context", domains.get());
  setField(context, "privilegedContext", given.get());
  setField(context, "isPrivileged", privileged != nullptr);
  setField(context, "isAuthorized", true);
  return context;
}

Object* protectionDomainOf(Thread&, Class& type) { return domainOf(&type); }

} // namespace

void addAccessControlNatives(Natives& natives) {
  natives.of("java/lang/Class").add<protectionDomainOf>("getProtectionDomain0");
  natives.of("java/security/AccessController")
      .add("executePrivileged", executePrivileged, 3)
      .add<protectionDomainOf>("getProtectionDomain")
      .add<stackContext>("getStackAccessControlContext")
      .add("getInheritedAccessControlContext",
           [](Thread& thread) { return known::threadAccessContext.get(thread.guest->object); });
}

} // namespace hunch::jdk
