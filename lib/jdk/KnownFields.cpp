#include "jdk/KnownFields.h"

#include <fmt/core.h>

namespace hunch::jdk {

std::span<const runtime::InjectedField> injectedFieldsOf(std::string_view className) {
  using runtime::InjectedField;
  static constexpr InjectedField kMirror[] = {
      {"vmClass", "J"}, {"vmProtectionDomain", "Ljava/lang/Object;"}, {"vmSigners", "Ljava/lang/Object;"}};
  static constexpr InjectedField kLoader[] = {{"vmLoader", "J"}};
  static constexpr InjectedField kModule[] = {{"vmModule", "J"}};
  static constexpr InjectedField kMemberName[] = {{"vmMethod", "J"}, {"vmField", "J"}};
  static constexpr InjectedField kCallSite[] = {{"vmAssumption", "J"}, {"vmChanges", "I"}};
  if (className == "java/lang/invoke/CallSite") return kCallSite;
  if (className == "java/lang/Class") return kMirror;
  if (className == "java/lang/ClassLoader") return kLoader;
  if (className == "java/lang/Module") return kModule;
  if (className == "java/lang/invoke/MemberName") return kMemberName;
  return {};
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
    const Field* field = type.findField(known.fieldName);
    if (!field) fatal(fmt::format("the class library has no field {}.{}", known.className, known.fieldName));
    *known.offset = static_cast<uint32_t>(field->offset);
  }
}

} // namespace hunch::jdk
