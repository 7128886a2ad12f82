#include "runtime/linking/Redefinition.h"

#include "heap/metadata/MetadataArena.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/classes/ClassBuilder.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/classes/Metadata.h"
#include "runtime/threads/Threads.h"

#include <algorithm>
#include <map>
#include <set>

namespace hunch::runtime {

namespace {

using bytecode::ClassFile;
using bytecode::MethodInfo;
using MethodsBySignature = std::map<std::pair<std::string_view, std::string_view>, const MethodInfo*>;

MethodsBySignature methodsOf(const ClassFile& file) {
  MethodsBySignature methods;
  for (const MethodInfo& method : file.methods) methods[{method.name, method.descriptor}] = &method;
  return methods;
}

std::vector<std::string_view> namesOf(const ClassFile& file, std::span<const uint16_t> classes) {
  std::vector<std::string_view> names;
  for (const uint16_t index : classes) names.push_back(index == 0 ? "" : file.pool.className(index));
  return names;
}

bool haveSameAttributes(const ClassFile& old, const ClassFile& file) {
  const auto setOf = [](const ClassFile& owner, std::span<const uint16_t> classes) {
    const std::vector<std::string_view> names = namesOf(owner, classes);
    return std::set(names.begin(), names.end());
  };
  const auto permittedBy = [&](const ClassFile& owner) {
    return owner.permittedSubclasses ? std::optional(setOf(owner, *owner.permittedSubclasses)) : std::nullopt;
  };
  const auto isSameComponent = [](const bytecode::RecordComponent& a, const bytecode::RecordComponent& b) {
    return a.name == b.name && a.descriptor == b.descriptor;
  };
  const bool isSameRecord = old.recordComponents && file.recordComponents
                                ? std::ranges::equal(*old.recordComponents, *file.recordComponents, isSameComponent)
                                : !old.recordComponents && !file.recordComponents;
  return isSameRecord && setOf(old, {&old.nestHost, 1}) == setOf(file, {&file.nestHost, 1}) &&
         setOf(old, old.nestMembers) == setOf(file, file.nestMembers) && permittedBy(old) == permittedBy(file);
}

std::optional<ForbiddenChange> compareMethods(const ClassFile& old, const ClassFile& file) {
  MethodsBySignature unmatched = methodsOf(old);
  for (const MethodInfo& method : file.methods) {
    const auto before = unmatched.extract({method.name, method.descriptor});
    if (!before) return ForbiddenChange::MethodAdded;
    // A native method may be given a body, and the other way round.
    if (((before.mapped()->flags.bits ^ method.flags.bits) & ~bytecode::kAccNative) != 0)
      return ForbiddenChange::MethodModifiers;
  }
  return unmatched.empty() ? std::nullopt : std::optional(ForbiddenChange::MethodRemoved);
}

/// Whether the VM runs something of its own in place of the method's bytecode, and so will in place of any other.
bool isBuiltIn(const Method& method) {
  return (method.info->code && !method.code()) || method.primitive != Primitive::None;
}

Revision& buildRevision(Class& type, ClassFile&& parsed) {
  Revision& revision = addRevision(type, std::move(parsed), false);
  const MethodsBySignature infos = methodsOf(*revision.file);
  revision.methods = constructArray<Method>(type.metadata(), type.methods.size());
  for (size_t i = 0; i < type.methods.size(); ++i) {
    const Method& original = type.methods[i];
    Method& method = revision.methods[i];
    declareMethod(method, revision, *infos.at({original.name, original.descriptor}));
    method.isHidden = original.isHidden;
    method.isCallerSensitive = original.isCallerSensitive;
    method.forcesInline = original.forcesInline;
    method.forbidsInline = original.forbidsInline;
    method.makesTailCalls = original.makesTailCalls;
  }
  return revision;
}

/// Makes the revision its class's latest, and lists the methods whose calls go elsewhere from now on.
void install(Revision& revision, std::vector<Method*>& replaced) {
  Class& type = *revision.holder;
  revision.previous = std::exchange(type.revision, &revision);
  type.file = revision.file;
  for (size_t i = 0; i < revision.file->fields.size(); ++i) type.fields[i].info = &revision.file->fields[i];
  for (size_t i = 0; i < type.methods.size(); ++i) {
    Method& method = revision.methods[i];
    // A native method keeps what it is bound to.
    if (isBuiltIn(type.methods[i]) || (!method.code() && !type.methods[i].latest().code())) continue;
    for (const Revision* older = revision.previous; older; older = older->previous)
      if (!older->methods[i].replacement.exchange(&method)) replaced.push_back(&older->methods[i]);
  }
}

} // namespace

std::optional<ForbiddenChange> findForbiddenChange(const Class& type, const ClassFile& file) {
  using enum ForbiddenChange;
  const ClassFile& old = *type.file;
  if (file.name != old.name) return Name;
  if (file.superName != old.superName || namesOf(file, file.interfaces) != namesOf(old, old.interfaces))
    return Supertypes;
  if (((file.flags.bits ^ old.flags.bits) & ~bytecode::kAccSuper) != 0) return Modifiers;
  if (!haveSameAttributes(old, file)) return Attributes;
  const auto isSameField = [](const bytecode::FieldInfo& a, const bytecode::FieldInfo& b) {
    return a.name == b.name && a.descriptor == b.descriptor && a.flags.bits == b.flags.bits;
  };
  return std::ranges::equal(old.fields, file.fields, isSameField) ? compareMethods(old, file) : Fields;
}

void redefineClasses(Thread& thread, std::span<Redefinition> redefinitions) {
  Engine& engine = thread.engine();
  std::vector<Revision*> revisions;
  for (Redefinition& each : redefinitions) revisions.push_back(&buildRevision(*each.type, std::move(each.file)));
  engine.executor().whileNotCompiling(thread, [&] {
    engine.threads().stopAll(thread);
    engine.classes().hasRedefinitions = true;
    std::vector<Method*> replaced;
    for (Revision* revision : revisions) install(*revision, replaced);
    engine.executor().forwardCalls(replaced);
    engine.threads().resumeAll();
  });
}

} // namespace hunch::runtime
