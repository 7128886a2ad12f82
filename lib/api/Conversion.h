#pragma once

#include "api/Entry.h"

// Values between the host's form and the guest's, with the checks that keep the guest type-safe.
namespace hunch::api {

/// A declared type: a descriptor, as the class `context` means it.
struct Declared {
  const runtime::Class& context;
  std::string_view descriptor;
};

Value fromGuest(Session& session, runtime::Value value, runtime::BasicType type);

/// Value::describe, for a caller that is inside the engine already.
std::string describe(const Entry& entry, const Value& value);

/// 0 if the value cannot be given for the type. Otherwise, the more natural that is, the higher. May collect.
int rate(const Entry& entry, const Value& value, Declared type);
/// The same where the type is a primitive one.
int rateNumber(const Value& value, runtime::BasicType type);

/// Throws unless the value suits the type, saying that `what` needs it. Turns text into a guest string. May collect.
Value admit(const Entry& entry, const Value& value, Declared type, const std::function<std::string()>& what);

/// For a value that has been admitted. Never collects.
runtime::Value toGuest(const Session& session, const Value& value, runtime::BasicType type);

/// The bare platform's C++ trusts what its classes keep in private, such as the addresses in a stack trace.
template <class Member>
bool isPlatformSecret(const Entry& entry, const Member& member) {
  return member.flags.isPrivate() && entry.session().guardsSecretsOf(*member.holder);
}

/// Reads or writes an instance field of `holder`, or a static one if that is null.
Value readField(const Entry& entry, runtime::Class& type, const Ref& holder, std::string_view name);
void writeField(const Entry& entry, runtime::Class& type, const Ref& holder, std::string_view name, const Value& value);

} // namespace hunch::api
