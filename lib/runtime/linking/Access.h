#pragma once

#include "runtime/classes/Class.h"

// Access control (JVMS 5.4.4). A function that takes a Thread may load a nest host, and so collect and run guest code.
// It leaves an exception pending only if that ran out of stack or heap.
namespace hunch::runtime {

/// An array class counts as its element type.
bool isSameRuntimePackage(const Class& first, const Class& second);

/// A class whose claim to a nest does not hold up is its own host.
Class* nestHostOf(Thread& thread, Class& type);
bool areNestmates(Thread& thread, Class& first, Class& second);

bool canAccessClass(const Class& from, const Class& target);
/// As canAccessClass, but leaves an IllegalAccessError pending for a refusal.
bool checkClassAccess(Thread& thread, const Class& from, const Class& target);

/// Whether `from` may use a member of `holder` that it names through the class `named`.
bool canAccessMember(Thread& thread, Class& from, Class& named, Class& holder, bytecode::AccessFlags flags);

/// Loads a class that `from` names, through its loader, and lets the platform refuse it the class's package.
Class* loadClassFor(Thread& thread, const Class& from, std::string_view name);

} // namespace hunch::runtime
