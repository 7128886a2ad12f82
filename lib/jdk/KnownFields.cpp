#include "jdk/KnownFields.h"

#include <fmt/core.h>

namespace hunch::jdk {

FieldTable::FieldTable() {
  inject("java/lang/Class", {"vmClass", "J"}).inject("java/lang/Class", runtime::kOwnerField);
  inject("java/lang/Class", {"vmModifiers", "I"});
  inject("java/lang/ClassLoader", {"vmLoader", "J"}).inject("java/lang/ClassLoader", runtime::kOwnerField);
  inject("java/lang/Module", {"vmModule", "J"});
  inject("java/lang/Thread", {"vmBlockedCount", "J"}).inject("java/lang/Thread", {"vmWaitedCount", "J"});
  inject("java/lang/invoke/MemberName", {"vmMethod", "J"}).inject("java/lang/invoke/MemberName", {"vmField", "J"});
  for (const runtime::InjectedField field :
       {runtime::InjectedField{"vmAssumption", "J"}, {"vmStrikes", "I"}, {"vmWatchedAt", "J"}})
    inject("java/lang/invoke/CallSite", field);
  inject("java/security/ProtectionDomain", {"vmUses", "J"});
#define HUNCH_FIELD(Type, variable, className, fieldName) add(className, fieldName, known::variable);
  HUNCH_KNOWN_FIELDS(HUNCH_FIELD)
#undef HUNCH_FIELD
}

std::span<const runtime::InjectedField> FieldTable::injectedInto(std::string_view className) const {
  const auto found = classes_.find(className);
  return found == classes_.end() ? std::span<const runtime::InjectedField>() : found->second.injected;
}

void FieldTable::record(const Class& type) const {
  const auto found = classes_.find(type.name);
  if (found == classes_.end()) return;
  for (const auto& [name, offset] : found->second.used)
    *offset = static_cast<uint32_t>(requireField(type, name).offset);
}

Field& requireField(const Class& holder, std::string_view name) {
  Field* field = holder.findField(name);
  if (!field) refuseLibrary(fmt::format("it has no field {}.{}", holder.externalName(), name));
  return *field;
}

} // namespace hunch::jdk
