#pragma once

#include "runtime/classes/Class.h"

#include <vector>

// Making a Class out of parts that are already loaded and checked. Nothing can find the result yet. Each function may
// collect, and returns null with an exception pending if the platform fails to prepare the class.
namespace hunch::runtime {

struct DefineOptions;

struct Supertypes {
  Class* super = nullptr;
  std::vector<Class*> interfaces;
};

/// Lays the class out as far as checks against its supertypes need: its name, loader, flags and supertypes. Cannot
/// fail, and never collects.
Class& startClass(ClassLoader& loader, bytecode::ClassFile&& file, const Supertypes& supertypes,
                  const DefineOptions& options);
/// Adds members and tables, has the platform prepare the class, and invalidates the code that it makes wrong.
bool finishClass(Thread& thread, Class& type);

// The parts of those two that a redefinition repeats. Neither collects, nor changes the class.
Revision& addRevision(Class& type, bytecode::ClassFile&& file, bool isTrusted);
void declareMethod(Method& method, Revision& revision, const bytecode::MethodInfo& info);

Class* buildArrayClass(Thread& thread, Class& component, const Supertypes& supertypes);
Class* buildPrimitiveClass(Thread& thread, BasicType basicType);

} // namespace hunch::runtime
