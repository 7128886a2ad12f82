#include "runtime/linking/Members.h"

#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/DispatchTables.h"
#include "runtime/linking/Access.h"
#include "runtime/linking/LoaderConstraints.h"

#include <algorithm>
#include <fmt/core.h>
#include <unordered_set>

namespace hunch::runtime {
namespace {

using bytecode::Opcode;

bool incompatible(Thread& thread, std::string_view message) {
  throwNew(thread, "java/lang/IncompatibleClassChangeError", message);
  return false;
}

std::string quoted(const MemberName& member) {
  return fmt::format("'{}'", bytecode::sourceMethodName(member.type.name, member.name, member.descriptor));
}

bool denyAccess(Thread& thread, const Class& from, const Class& holder, bytecode::AccessFlags flags,
                std::string_view what) {
  // Finding a nest host may have failed already.
  if (!thread.hasException())
    throwNew(thread, "java/lang/IllegalAccessError",
             fmt::format("class {} tried to access {}{}{}{}{}", from.externalName(),
                         flags.isAbstract() ? "abstract " : "", flags.isProtected() ? "protected " : "",
                         flags.isPrivate() ? "private " : "", what, originsSuffix(from, holder)));
  return false;
}

bool checkMethodUse(Thread& thread, Class& from, Class& named, const Method& method) {
  const bool isArrayClone = named.isArray() && method.name == "clone";
  if (!isArrayClone && !canAccessMember(thread, from, named, *method.holder, method.flags))
    return denyAccess(thread, from, *method.holder, method.flags, fmt::format("method '{}'", method.sourceName()));
  return constrainMethodUse(thread, from, named, method);
}

bool checkKindOfClass(Thread& thread, const Class& named, Opcode opcode) {
  if (opcode == Opcode::Invokevirtual && named.isInterface())
    return incompatible(thread, fmt::format("Found interface {}, but class was expected", named.externalName()));
  if (opcode == Opcode::Invokeinterface && !named.isInterface())
    return incompatible(thread, fmt::format("Found class {}, but interface was expected", named.externalName()));
  return true;
}

bool checkKindOfMethod(Thread& thread, const MemberName& member, const Method& method, Opcode opcode) {
  if (method.isStatic() == (opcode == Opcode::Invokestatic)) return true;
  if (opcode == Opcode::Invokestatic)
    return incompatible(thread, fmt::format("Expected static method '{}'", method.sourceName()));
  if (opcode == Opcode::Invokevirtual) return incompatible(thread, "Expecting non-static method " + quoted(member));
  return incompatible(thread, "Expected instance not static method " + quoted(member));
}

Method* lookupInInterfaces(const Class& type, std::string_view name, std::string_view descriptor) {
  const std::vector<Method*> candidates = maximallySpecificMethods(type, name, descriptor);
  for (Method* candidate : candidates)
    if (!candidate->flags.isAbstract()) return candidate;
  return candidates.empty() ? nullptr : candidates.front();
}

/// A call of a superclass's method starts looking at the direct superclass, whichever class it names. It may find
/// a private method.
Method* lookupSuperMethod(const Class& from, const Method& resolved) {
  for (const Class* ancestor = from.super; ancestor; ancestor = ancestor->super)
    if (Method* method = ancestor->findMethod(resolved.name, resolved.descriptor))
      if (!method->isStatic()) return method;
  return lookupInInterfaces(*from.super, resolved.name, resolved.descriptor);
}

bool linkSpecial(Thread& thread, Class* from, const MemberName& member, ResolvedCall& result) {
  const Class* start = &member.type;
  result.dispatch = Dispatch::Direct;
  if (result.method->isConstructor()) return true;
  if (from && from != start && !thread.engine().platform().isPrivileged(*from)) {
    if (start->isInterface() && std::ranges::find(from->interfaces, start) == from->interfaces.end())
      return incompatible(thread, fmt::format("Interface method reference: {}, is in an indirect superinterface of {}",
                                              quoted(member), from->externalName()));
    if (!start->isInterface() && from->isSubtypeOf(*start)) {
      start = from->super;
      result.method = lookupSuperMethod(*from, *result.method);
      // A private method overrides nothing, so nothing else has constrained its signature.
      if (!constrainMethodUse(thread, *from, member.type, *result.method)) return false;
    }
  }
  const Method& method = *result.method;
  if (method.holder != start && method.holder->isInterface() && !checkSingleDefault(thread, *start, method))
    return false;
  if (method.flags.isAbstract()) {
    throwNew(thread, "java/lang/AbstractMethodError", quoted(member));
    return false;
  }
  if (from && from->isInterface()) result.requiredInterface = from;
  return true;
}

Dispatch dispatchOf(const Class& named, const Method& method) {
  if (method.tableIndex < 0) return Dispatch::Direct;
  if (method.holder->isInterface()) return Dispatch::Interface;
  return method.flags.isFinal() || named.flags.isFinal() ? Dispatch::Direct : Dispatch::Virtual;
}

} // namespace

Field* lookupField(const Class& type, std::string_view name, std::string_view descriptor) {
  // Depth first, and with no recursion: interfaces may be nested to any depth, and be reached along many paths.
  std::vector<const Class*> pending = {&type};
  std::unordered_set<const Class*> seenInterfaces;
  while (!pending.empty()) {
    const Class* current = pending.back();
    pending.pop_back();
    if (current->isInterface() && !seenInterfaces.insert(current).second) continue;
    for (Field& field : current->fields)
      if (field.name == name && field.descriptor == descriptor && field.info) return &field;
    if (current->super && !current->isInterface()) pending.push_back(current->super);
    pending.insert(pending.end(), current->interfaces.rbegin(), current->interfaces.rend());
  }
  return nullptr;
}

std::vector<Method*> maximallySpecificMethods(const Class& type, std::string_view name, std::string_view descriptor) {
  std::vector<Method*> found;
  // Each interface comes after those that it extends.
  for (const Class* interface : type.allInterfaces) {
    Method* method = interface->findMethod(name, descriptor);
    if (!method || method->tableIndex < 0) continue;
    std::erase_if(found, [&](const Method* earlier) { return interface->isSubtypeOf(*earlier->holder); });
    found.push_back(method);
  }
  return found;
}

Method* lookupMethod(const Class& type, std::string_view name, std::string_view descriptor) {
  for (const Class* current = &type; current; current = current->super) {
    Method* method = current->findMethod(name, descriptor);
    const bool isRootOfInterface = type.isInterface() && current != &type;
    if (method && (!isRootOfInterface || (method->flags.isPublic() && !method->isStatic()))) return method;
  }
  return lookupInInterfaces(type, name, descriptor);
}

Method* findSignaturePolymorphic(const Class& type, std::string_view name) {
  if (type.name != "java/lang/invoke/MethodHandle" && type.name != "java/lang/invoke/VarHandle") return nullptr;
  for (Method& method : type.methods)
    if (method.name == name && method.flags.isNative() && method.flags.isVarargs() &&
        method.descriptor.starts_with("([Ljava/lang/Object;)"))
      return &method;
  return nullptr;
}

Field* linkField(Thread& thread, Class* from, const MemberName& member, Opcode opcode) {
  Field* field = lookupField(member.type, member.name, member.descriptor);
  if (!field) {
    throwNew(thread, "java/lang/NoSuchFieldError",
             thread.engine().platform().linkageStyle().describesField
                 ? fmt::format("Class {} does not have member field '{} {}'", member.type.externalName(),
                               bytecode::sourceTypeName(member.descriptor), member.name)
                 : std::string(member.name));
    return nullptr;
  }
  if (from && !canAccessMember(thread, *from, member.type, *field->holder, field->flags)) {
    denyAccess(thread, *from, *field->holder, field->flags,
               fmt::format("field {}.{}", field->holder->externalName(), field->name));
    return nullptr;
  }
  const bool wantsStatic = opcode == Opcode::Getstatic || opcode == Opcode::Putstatic;
  if (field->isStatic() != wantsStatic) {
    incompatible(thread, fmt::format("Expected {} field {}.{}", wantsStatic ? "static" : "non-static",
                                     member.type.externalName(), member.name));
    return nullptr;
  }
  return !from || constrainFieldUse(thread, *from, *field) ? field : nullptr;
}

bool linkMethod(Thread& thread, Class* from, const MemberName& member, Opcode opcode, ResolvedCall& result) {
  if (!checkKindOfClass(thread, member.type, opcode)) return false;
  Method* method = lookupMethod(member.type, member.name, member.descriptor);
  if (!method || (method->isConstructor() && method->holder != &member.type)) {
    throwNew(thread, "java/lang/NoSuchMethodError",
             method ? fmt::format("{}: method '{}' not found", member.type.externalName(), method->sourceSignature())
                    : quoted(member));
    return false;
  }
  if (from && !checkMethodUse(thread, *from, member.type, *method)) return false;
  if (!checkKindOfMethod(thread, member, *method, opcode)) return false;

  result = {.method = method};
  if (opcode == Opcode::Invokestatic) return true;
  if (opcode == Opcode::Invokespecial) return linkSpecial(thread, from, member, result);
  result.dispatch = dispatchOf(member.type, *method);
  if (opcode == Opcode::Invokeinterface) result.requiredInterface = &member.type;
  return true;
}

} // namespace hunch::runtime
