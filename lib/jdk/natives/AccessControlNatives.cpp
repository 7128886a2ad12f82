// java.security.AccessController.

#include "jdk/Upcalls.h"
#include "jdk/natives/AccessControl.h"
#include "jdk/natives/Natives.h"
#include "runtime/Executor.h"
#include "runtime/frames/Locals.h"
#include "runtime/frames/StackTrace.h"

#include <algorithm>

namespace hunch::jdk {
namespace {

// The arguments of executePrivileged.
constexpr size_t kAction = 0;
constexpr size_t kContext = 1;
constexpr size_t kCaller = 2;

Method* executePrivileged(Thread& thread, Method& method, runtime::Arguments arguments) {
  const bool mayThrow = method.descriptor.starts_with("(Ljava/security/PrivilegedExceptionAction;");
  const Class* interface =
      bootClass(thread, mayThrow ? "java/security/PrivilegedExceptionAction" : "java/security/PrivilegedAction");
  if (!interface) return nullptr;
  Object* action = arguments[kAction].asObject();
  Method* run = action ? classOf(action).select(*interface->findMethod("run", "()Ljava/lang/Object;")) : nullptr;
  if (run) return run;
  if (action)
    runtime::throwMissingInterface(thread, classOf(action), *interface);
  else
    runtime::throwNullPointer(thread);
  return nullptr;
}

/// Empty if there is none.
std::vector<Object*> innermostPrivilegedArguments(Thread& thread) {
  std::vector<Object*> arguments;
  runtime::walkLocals(thread, [&](const runtime::Locals& locals) {
    if (locals.at.method->forward == executePrivileged) arguments = locals.objects;
    return arguments.empty();
  });
  return arguments;
}

Object* domainOf(const Class* type) { return known::mirrorDomain.get(type->mirror()); }

/// The protection domains on the stack, as far as the caller of the innermost doPrivileged.
Object* stackContext(Thread& thread) {
  std::vector<const Class*> owners; // One for each domain.
  const auto note = [&](const Class* type) {
    if (domainOf(type) && std::ranges::find(owners, domainOf(type), domainOf) == owners.end()) owners.push_back(type);
  };
  bool isPrivileged = false;
  runtime::walkActivations(thread, [&](const runtime::StackTraceEntry& entry) {
    note(entry.method->holder);
    isPrivileged = entry.method->forward == executePrivileged;
    return !isPrivileged;
  });
  const std::vector<Object*> arguments = isPrivileged ? innermostPrivilegedArguments(thread) : std::vector<Object*>();
  const Handle given(thread, isPrivileged ? arguments[kContext] : nullptr);
  if (const Object* caller = isPrivileged ? arguments[kCaller] : nullptr) note(&classOfMirror(caller));
  if (owners.empty() && isPrivileged && !given) return nullptr;

  const Handle domains(thread, owners.empty() ? nullptr
                                              : mapToArray(thread, "java/security/ProtectionDomain", owners, domainOf));
  Object* context = allocate(thread, "java/security/AccessControlContext");
  if (!context) return nullptr;
  setField(context, "context", domains.get());
  setField(context, "privilegedContext", given.get());
  setField(context, "isPrivileged", isPrivileged);
  setField(context, "isAuthorized", true);
  return context;
}

Object* protectionDomainOf(Thread&, Class& type) { return domainOf(&type); }

} // namespace

void forwardPrivilegedCalls(Class& controller) {
  for (Method& method : controller.methods) {
    if (method.name != "executePrivileged") continue;
    method.forward = executePrivileged;
    runtime::makeNative(method);
  }
}

void addAccessControlNatives(Natives& natives) {
  natives.of("java/lang/Class").add<protectionDomainOf>("getProtectionDomain0");
  natives.of("java/security/AccessController")
      .add<protectionDomainOf>("getProtectionDomain")
      .add<stackContext>("getStackAccessControlContext")
      .add("getInheritedAccessControlContext",
           [](Thread& thread) { return known::threadAccessContext.get(thread.guest->current); });
}

} // namespace hunch::jdk
