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

/// Throws unless the value suits the type, saying that `what` needs it. Turns text into a guest string. May collect.
Value admit(const Entry& entry, const Value& value, Declared type, const std::function<std::string()>& what);

/// For a value that has been admitted. Never collects.
runtime::Value toGuest(const Session& session, const Value& value, runtime::BasicType type);

/// Reads or writes an instance field of `holder`, or a static one if that is null.
Value readField(const Entry& entry, runtime::Class& type, const Ref& holder, std::string_view name);
void writeField(const Entry& entry, runtime::Class& type, const Ref& holder, std::string_view name, const Value& value);

/// The methods of a class that a name stands for.
struct Overloads {
  /// Throws if there is none. An empty descriptor means any.
  Overloads(const Entry& entry, runtime::Class& type, std::string_view name, bool isStatic,
            std::string_view descriptor = {});

  /// Calls the one that suits the arguments best. `receiver` is null for static methods.
  Value call(const Entry& entry, const Ref& receiver, const std::vector<Value>& arguments) const;

  std::weak_ptr<Session> session;
  Ref mirror; ///< Keeps the methods alive, if their class can be unloaded.
  std::vector<runtime::Method*> methods;
};

} // namespace hunch::api
