#pragma once

#include "runtime/linking/Resolution.h"

#include <vector>

// Finding fields and methods by name (JVMS 5.4.3.2 to 5.4.3.4), for bytecode, reflection, JNI and method handles.
namespace hunch::runtime {

// These search a class and its supertypes. They check nothing, never collect, and return null for no match.
Field* lookupField(const Class& type, std::string_view name, std::string_view descriptor);
/// Follows the rules for a class or those for an interface, whichever `type` is.
Method* lookupMethod(const Class& type, std::string_view name, std::string_view descriptor);
/// The declaration of the signature-polymorphic method of that name in this very class.
Method* findSignaturePolymorphic(const Class& type, std::string_view name);

/// The methods of that name and descriptor in the superinterfaces of `type` that no other among them overrides.
std::vector<Method*> maximallySpecificMethods(const Class& type, std::string_view name, std::string_view descriptor);

/// A field or a method as a symbolic reference has it.
struct MemberName {
  Class& type;
  std::string_view name;
  std::string_view descriptor;
};

// These link a use by `opcode` from the class `from`, with the errors of that instruction. A null `from` skips access
// checks and loader constraints. They may collect and run guest code, and fail with an exception pending.

/// Allows a write to a final field.
Field* linkField(Thread& thread, Class* from, const MemberName& member, bytecode::Opcode opcode);
/// Takes any invoke but `invokedynamic`, and knows nothing of signature polymorphism. `invokestatic` and
/// `invokespecial` accept both classes and interfaces.
bool linkMethod(Thread& thread, Class* from, const MemberName& member, bytecode::Opcode opcode, ResolvedCall& result);

} // namespace hunch::runtime
