#include "runtime/linking/LoaderConstraints.h"

#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassRegistry.h"

#include <fmt/core.h>

namespace hunch::runtime {
namespace {

/// Returns the name of a class in a field or method descriptor that the loaders disagree on, or an empty one.
std::string_view constrainDescriptor(std::string_view descriptor, const Class& first, const Class& second) {
  if (first.loader == second.loader) return {};
  for (size_t start = descriptor.find('L'); start != std::string_view::npos; start = descriptor.find('L')) {
    const size_t end = descriptor.find(';', start);
    const std::string_view name = descriptor.substr(start + 1, end - start - 1);
    if (!first.engine->classes().constrain(name, *first.loader, *second.loader)) return name;
    descriptor.remove_prefix(end);
  }
  return {};
}

std::string loaderOf(const Class& type) { return type.engine->platform().describeLoader(*type.loader); }

bool violation(Thread& thread, const std::string& message, const Class& first, const Class& second) {
  throwNew(thread, "java/lang/LinkageError", "loader constraint violation" + message + lineageSuffix(first, &second));
  return false;
}

bool constrainVtable(Thread& thread, const Class& type) {
  for (uint32_t slot = 0; type.super && slot < type.super->vtableSize; ++slot) {
    const Method& selected = *type.vtable()[slot];
    const Class& inherited = *type.super->vtable()[slot]->holder;
    if (selected.holder != &type) continue;
    const std::string_view disputed = constrainDescriptor(selected.descriptor, type, inherited);
    if (disputed.empty()) continue;
    return violation(thread,
                     fmt::format(" for class {0}: when selecting overriding method '{1}' the class loader {2} of the "
                                 "selected method's type {0}, and the class loader {3} for its super type {4} have "
                                 "different Class objects for the type {5} used in the signature",
                                 type.externalName(), selected.sourceName(), loaderOf(type), loaderOf(inherited),
                                 inherited.externalName(), bytecode::externalName(disputed)),
                     type, inherited);
  }
  return true;
}

bool constrainInterface(Thread& thread, const Class& type, const Class& interface) {
  for (Method& method : interface.methods) {
    const Class& implementer = *type.select(method)->holder;
    const std::string_view disputed = constrainDescriptor(method.descriptor, interface, implementer);
    if (disputed.empty()) continue;
    return violation(thread,
                     fmt::format(" in interface itable initialization for class {}: when selecting method '{}' the "
                                 "class loader {} for super interface {}, and the class loader {} of the selected "
                                 "method's {}, {} have different Class objects for the type {} used in the signature",
                                 type.externalName(), method.sourceName(), loaderOf(interface),
                                 interface.externalName(), loaderOf(implementer), implementer.kindName(),
                                 implementer.externalName(), bytecode::externalName(disputed)),
                     interface, implementer);
  }
  return true;
}

} // namespace

bool constrainFieldUse(Thread& thread, const Class& from, const Field& field) {
  const Class& holder = *field.holder;
  const std::string_view disputed = constrainDescriptor(field.descriptor, from, holder);
  if (disputed.empty()) return true;
  return violation(thread,
                   fmt::format(": when resolving field \"{0}\" of type {1}, the class loader {2} of the current class, "
                               "{3}, and the class loader {4} for the field's defining {5}, {6}, have different Class "
                               "objects for type {1}",
                               field.name, bytecode::externalName(disputed), loaderOf(from), from.externalName(),
                               loaderOf(holder), holder.kindName(), holder.externalName()),
                   from, holder);
}

bool constrainMethodUse(Thread& thread, const Class& from, const Class& named, const Method& method) {
  const Class& holder = *method.holder;
  const std::string_view disputed = constrainDescriptor(method.descriptor, from, holder);
  if (disputed.empty()) return true;
  return violation(thread,
                   fmt::format(": when resolving {}method '{}' the class loader {} of the current class, {}, and the "
                               "class loader {} for the method's defining class, {}, have different Class objects for "
                               "the type {} used in the signature",
                               named.isInterface() ? "interface " : "",
                               bytecode::sourceMethodName(named.name, method.name, method.descriptor), loaderOf(from),
                               from.name, loaderOf(holder), holder.name, disputed),
                   from, holder);
}

bool constrainOverrides(Thread& thread, const Class& type) {
  if (type.isInterface() || type.loader->isBoot()) return true;
  for (const Class* interface : type.allInterfaces)
    if (!constrainInterface(thread, type, *interface)) return false;
  return constrainVtable(thread, type);
}

} // namespace hunch::runtime
