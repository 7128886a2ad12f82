#include "runtime/linking/Access.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"

#include <algorithm>
#include <fmt/core.h>

namespace hunch::runtime {
namespace {

bool listsMember(const Class& host, const Class& member) {
  return host.file && std::ranges::any_of(host.file->nestMembers, [&](uint16_t index) {
           return host.file->pool.className(index) == member.name;
         });
}

} // namespace

bool isSameRuntimePackage(const Class& first, const Class& second) {
  const ClassLoader* base = first.loader->base;
  return (first.loader == second.loader || (base && base == second.loader->base)) &&
         bytecode::packageOf(first.elementType().name) == bytecode::packageOf(second.elementType().name);
}

Class* nestHostOf(Thread& thread, Class& type) {
  if (Class* known = type.nestHost.load(std::memory_order_acquire)) return known;
  Class* host = &type;
  if (type.file && type.file->nestHost != 0) {
    Class* claimed = resolveClass(thread, *type.revision, type.file->nestHost);
    if (hasExceptionOf(thread, "java/lang/VirtualMachineError")) return nullptr;
    thread.takeException();
    if (claimed && isSameRuntimePackage(type, *claimed) && listsMember(*claimed, type)) host = claimed;
  }
  Class* earlier = nullptr;
  return type.nestHost.compare_exchange_strong(earlier, host) ? host : earlier;
}

bool areNestmates(Thread& thread, Class& first, Class& second) {
  if (&first == &second) return true;
  const Class* host = nestHostOf(thread, first);
  return host && host == nestHostOf(thread, second);
}

bool canAccessClass(const Class& from, const Class& target) {
  const Class& element = target.elementType();
  if (element.isPrimitive() || isSameRuntimePackage(from, element)) return true;
  Platform& platform = from.engine->platform();
  return (element.flags.isPublic() && platform.checkModuleAccess(from, element).empty()) || platform.isPrivileged(from);
}

bool checkClassAccess(Thread& thread, const Class& from, const Class& target) {
  if (canAccessClass(from, target)) return true;
  const Class& element = target.elementType();
  throwNew(thread, "java/lang/IllegalAccessError",
           element.flags.isPublic() ? thread.engine().platform().checkModuleAccess(from, element)
                                    : fmt::format("failed to access class {} from class {}{}", element.externalName(),
                                                  from.externalName(), originsSuffix(element, from)));
  return false;
}

bool canAccessMember(Thread& thread, Class& from, Class& named, Class& holder, bytecode::AccessFlags flags) {
  if (flags.isPublic() || &from == &holder) return true;
  if (!flags.isPrivate() && isSameRuntimePackage(from, holder)) return true;
  if (flags.isProtected() && from.isSubtypeOf(holder) &&
      (flags.isStatic() || from.isSubtypeOf(named) || named.isSubtypeOf(from)))
    return true;
  if (thread.engine().platform().isPrivileged(from)) return true;
  return flags.isPrivate() && areNestmates(thread, from, holder);
}

Class* loadClassFor(Thread& thread, const Class& from, std::string_view name) {
  Class* type = loadClass(thread, *from.loader, name);
  return type && thread.engine().platform().checkPackageAccess(thread, from, *type) ? type : nullptr;
}

} // namespace hunch::runtime
