#include "jdk/KnownFields.h"

#include <fmt/core.h>

namespace hunch::jdk {

std::span<const runtime::InjectedField> injectedFieldsOf(std::string_view className) {
  using runtime::InjectedField;
  static constexpr InjectedField kMirror[] = {{"vmClass", "J"},
                                              {"vmProtectionDomain", "Ljava/lang/Object;"},
                                              {"vmSigners", "Ljava/lang/Object;"},
                                              runtime::kOwnerField};
  static constexpr InjectedField kLoader[] = {{"vmLoader", "J"}, runtime::kOwnerField};
  static constexpr InjectedField kModule[] = {{"vmModule", "J"}};
  static constexpr InjectedField kMemberName[] = {{"vmMethod", "J"}, {"vmField", "J"}};
  static constexpr InjectedField kCallSite[] = {{"vmAssumption", "J"}, {"vmChanges", "I"}};
  static constexpr InjectedField kThread[] = {{"vmBlockedCount", "J"}, {"vmWaitedCount", "J"}};
  static constexpr InjectedField kDomain[] = {{"vmUses", "J"}};
  if (className == "java/security/ProtectionDomain") return kDomain;
  if (className == "java/lang/invoke/CallSite") return kCallSite;
  if (className == "java/lang/Class") return kMirror;
  if (className == "java/lang/ClassLoader") return kLoader;
  if (className == "java/lang/Thread") return kThread;
  if (className == "java/lang/Module") return kModule;
  if (className == "java/lang/invoke/MemberName") return kMemberName;
  return {};
}

Field& requireField(const Class& holder, std::string_view name) {
  Field* field = holder.findField(name);
  if (!field) refuseLibrary(fmt::format("it has no field {}.{}", holder.externalName(), name));
  return *field;
}

void recordKnownFields(const Class& type) {
  struct Known {
    std::string_view className;
    std::string_view fieldName;
    uint32_t* offset;
  };
  static constexpr Known kKnown[] = {
#define HUNCH_FIELD(Type, variable, className, fieldName) {className, fieldName, &known::variable.offset},
      HUNCH_KNOWN_FIELDS(HUNCH_FIELD)
#undef HUNCH_FIELD
  };
  for (const Known& known : kKnown) {
    if (known.className != type.name) continue;
    *known.offset = static_cast<uint32_t>(requireField(type, known.fieldName).offset);
  }
}

} // namespace hunch::jdk
