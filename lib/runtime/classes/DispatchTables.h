#pragma once

#include "runtime/classes/Class.h"

#include <vector>

// Method selection (JVMS 5.4.6), worked out once for each class.
//
// A vtable holds only the methods that classes declare. A default method, or an abstract one that a class inherits from
// an interface, is always reached through the interface table, even by `invokevirtual`.
namespace hunch::runtime {

/// Whether a method with this name and these flags can override or be overridden.
inline bool isDispatchable(std::string_view name, bytecode::AccessFlags flags) {
  return !flags.hasAny(bytecode::kAccStatic | bytecode::kAccPrivate) && name.front() != '<';
}

/// Fills the vtable, which has room for the superclass's slots and one for each dispatchable method, and the methods'
/// table indices. Returns the inherited methods that it replaced.
std::vector<Method*> buildVtable(Class& type);

/// Needs the direct interfaces and the methods.
void buildInterfaceTable(Class& type);

/// Returns false with an exception pending if `type` inherits several defaults for `method`.
bool checkSingleDefault(Thread& thread, const Class& type, const Method& method);

/// The NativeFunction of an abstract method.
Value throwAbstractMethod(Thread& thread, Method& selected, Arguments arguments);

} // namespace hunch::runtime
