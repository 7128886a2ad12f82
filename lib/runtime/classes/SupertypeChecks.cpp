#include "runtime/classes/SupertypeChecks.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/classes/DispatchTables.h"
#include "runtime/linking/Access.h"

#include <algorithm>
#include <fmt/core.h>

namespace hunch::runtime {
namespace {

bool refuse(Thread& thread, std::string_view message) {
  throwNew(thread, "java/lang/IncompatibleClassChangeError", message);
  return false;
}

bool permits(const Class& sealed, const Class& type) {
  const auto& permitted = sealed.file->permittedSubclasses;
  if (!permitted) return true;
  if (!type.engine->platform().isSameModule(sealed, type)) return false;
  if (!type.flags.isPublic() && !isSameRuntimePackage(sealed, type)) return false;
  return std::ranges::any_of(*permitted,
                             [&](uint16_t index) { return sealed.file->pool.className(index) == type.name; });
}

bool checkSealing(Thread& thread, const Class& type, const Class& supertype) {
  if (permits(supertype, type)) return true;
  const std::string reason = type.engine->platform().explainSealing(supertype, type);
  if (!reason.empty()) return refuse(thread, reason);
  const std::string_view verb = !supertype.isInterface() ? "inherit from" : type.isInterface() ? "extend" : "implement";
  return refuse(thread, fmt::format("class {} cannot {} sealed {} {}", type.externalName(), verb,
                                    supertype.isInterface() ? "interface" : "class", supertype.externalName()));
}

bool checkAccess(Thread& thread, const Class& type, const Class& supertype) {
  if (canAccessClass(type, supertype)) return true;
  const std::string_view role = supertype.isInterface() ? "superinterface" : "superclass";
  const std::string message =
      supertype.flags.isPublic()
          ? fmt::format("{} {}check failed: {}", role, supertype.isInterface() ? "" : "access ",
                        type.engine->platform().checkModuleAccess(type, supertype))
          : fmt::format("class {} cannot access its {}{} {}{}", type.externalName(),
                        supertype.flags.isAbstract() && !supertype.isInterface() ? "abstract " : "", role,
                        supertype.externalName(), originsSuffix(type, supertype));
  throwNew(thread, "java/lang/IllegalAccessError", message);
  return false;
}

bool checkSuperclass(Thread& thread, const Class& type, const Class& super) {
  const auto refuseFor = [&](std::string_view reason, std::string_view end = {}) {
    return refuse(thread, fmt::format("class {} {} {}{}", type.externalName(), reason, super.externalName(), end));
  };
  if (super.isInterface()) return refuseFor("has interface", " as super class");
  if (super.flags.isFinal()) return refuseFor("cannot inherit from final class");
  return checkSealing(thread, type, super) && checkAccess(thread, type, super);
}

bool checkInterface(Thread& thread, const Class& type, const Class& interface) {
  if (!interface.isInterface()) {
    const std::string origin = type.engine->platform().describeOrigins(interface, interface);
    return refuse(thread,
                  fmt::format("class {} can not implement {}, because it is not an interface{}", type.externalName(),
                              interface.externalName(), origin.empty() ? "" : " (" + origin + ")"));
  }
  return checkSealing(thread, type, interface) && checkAccess(thread, type, interface);
}

bool checkFinalMethods(Thread& thread, const Class& type) {
  for (const Class* ancestor = type.super; ancestor; ancestor = ancestor->super) {
    for (const Method& method : ancestor->methods) {
      if (!method.flags.isFinal() || !isDispatchable(method.name, method.flags)) continue;
      const bytecode::MethodInfo* rival = type.file->findMethod(method.name, method.descriptor);
      if (!rival || !isDispatchable(rival->name, rival->flags)) continue;
      if (method.flags.isPackagePrivate() && !isSameRuntimePackage(type, *ancestor)) continue;
      return refuse(thread, fmt::format("class {} overrides final method {}.{}{}", type.externalName(),
                                        ancestor->externalName(), method.name, method.descriptor));
    }
  }
  return true;
}

} // namespace

bool checkSupertypes(Thread& thread, const Class& type) {
  if (type.super && !checkSuperclass(thread, type, *type.super)) return false;
  for (const Class* interface : type.interfaces)
    if (!checkInterface(thread, type, *interface)) return false;
  return checkFinalMethods(thread, type);
}

} // namespace hunch::runtime
